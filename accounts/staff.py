from django.contrib.auth import BACKEND_SESSION_KEY
from django.http import HttpRequest

MODERATE = "moderation.moderate"


def gave_password(request: HttpRequest) -> bool:
    """Staff pages ask for this, because a key lies in a browser where a password does not."""
    return request.session.get(BACKEND_SESSION_KEY) == "django.contrib.auth.backends.ModelBackend"


def is_moderator(request: HttpRequest) -> bool:
    """A member of the Moderators group, or a superuser."""
    return gave_password(request) and request.user.has_perm(MODERATE)

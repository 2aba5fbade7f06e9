"""Whether a player would survive losing their browser's key, and whether they already have lost it."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse

from accounts.models import Passkey, SavedCode
from accounts.passkeys import site_of
from ratings.models import Player

# Only the browser can tell that its key has gone. It then sets this cookie to the public key.
KEYLESS = "keyless"
# Set while a page is signed in with a key. If the session ends under it, its player must not become a guest.
KEYHOLDER = "keyholder"


def has_saved(request: HttpRequest) -> bool:
    """A passkey made under another of the site's names doesn't count, since it won't work here."""
    ways = Exists(SavedCode.objects.filter(player=OuterRef("pk"))) | Exists(
        Passkey.objects.filter(player=OuterRef("pk"), site=site_of(request))
    )
    return Player.objects.filter(ways, pk=request.user.pk or 0).exists()


def key_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a POST that leads to a table, where a session without its key could only keep others waiting."""

    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        lost = request.COOKIES.get(KEYLESS)
        key_gone = lost and lost == getattr(request.user, "pub", None)
        session_gone = KEYHOLDER in request.COOKIES and not request.user.pk
        if request.method == "POST" and (key_gone or session_gone):
            return redirect_to_login(urlsplit(request.headers.get("Referer", "/")).path)
        return view(request, **arguments)

    return checked

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from accounts.staff import gave_password, is_moderator
from core.http import HtmxRequest, refuse


def for_moderators(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The view gets the moderator after the request."""

    @never_cache
    @wraps(view)
    def guarded(request: HtmxRequest, **arguments: Any) -> HttpResponse:
        if is_moderator(request):
            return view(request, request.user, **arguments)
        if request.htmx:
            refresh = HttpResponseClientRefresh()
            refresh.status_code = 403
            return refresh
        if gave_password(request) and request.user.is_authenticated:
            return refuse(request, "Your account isn't in the Moderators group. An admin can add it.")
        return redirect_to_login(request.get_full_path(), "moderation:sign_in")

    return guarded

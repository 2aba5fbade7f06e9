from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.staff import gave_password, is_moderator


def for_moderators(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The view gets the moderator after the request."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if is_moderator(request):
            return view(request, request.user, **arguments)
        if request.headers.get("HX-Request"):
            return HttpResponse(status=403, headers={"HX-Refresh": "true"})
        if gave_password(request) and request.user.is_authenticated:
            return refuse(request, "Your account isn't in the Moderators group. An admin can add it.")
        return redirect_to_login(request.get_full_path(), "moderation:sign_in")

    return guarded


def refuse(request: HttpRequest, why: str) -> HttpResponse:
    return render(request, "moderation/refused.html", {"why": why}, status=403)

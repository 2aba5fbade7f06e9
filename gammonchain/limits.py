"""How often each thing may be done. docs/operations.md lists these."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from matches.limits import HOUR, MINUTE, Limit, TooOften
from ratings.names import fold

_STARTS = Limit("challenges and new matches", 10 * MINUTE, each=60, together=1000)
_CLUB_JOBS = Limit("imports and tunings", HOUR, each=100, together=300)
BY_VIEW = {
    "key_verify": Limit("keys and sign-ins", HOUR, each=30, together=300),
    "say": Limit("chat messages", MINUTE, each=20, together=600),
    "upload": Limit("uploads", HOUR, each=30, together=200),
    **dict.fromkeys(["club_import", "club_reread", "club_confirm", "club_tuning"], _CLUB_JOBS),
    **dict.fromkeys(["lobby", "accept", "quick", "rematch", "play_bot", "play_here"], _STARTS),
}
# Counting costs a write, so reading is limited only where one request can take a second.
READING = dict.fromkeys(["export", "own_data"], Limit("downloads", 10 * MINUTE, each=20, together=60))
ANY_CHANGE = Limit("requests", MINUTE, each=240, together=2400)
# Here `each` is for one name, from anywhere. It is the higher, so that one address can't lock an admin out.
PASSWORDS = Limit("sign-in attempts", 10 * MINUTE, each=100, together=20)


class RateLimits:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        assert request.resolver_match
        view = request.resolver_match.view_name
        limit = READING.get(view) or (request.method == "POST" and BY_VIEW.get(view, ANY_CHANGE))
        if not limit:
            return None
        try:
            limit.spend(request.user.pk, request.META["REMOTE_ADDR"])
        except TooOften as refusal:
            if "text/html" in request.headers.get("Accept", ""):
                response = render(request, "429.html", {"refusal": refusal}, status=429)
            else:
                response = JsonResponse({"error": str(refusal)}, status=429)
            response["Retry-After"] = refusal.seconds
            return response
        return None


class PasswordGuard:
    """An authentication backend that signs nobody in. It stands before the one that checks passwords."""

    def authenticate(self, request: HttpRequest | None, username: str = "", **_: Any) -> None:
        if request:
            try:
                PASSWORDS.spend(None, request.META["REMOTE_ADDR"])
                PASSWORDS.spend(fold(username), None)
            except TooOften as refusal:
                raise ValidationError(str(refusal)) from None

"""The lobby, and a challenge's own page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRedirect

from accounts.guests import player_or_guest
from core.http import HtmxRequest
from core.refusals import Refusal
from lobby import challenges, pairing
from lobby.forms import ChallengeForm
from lobby.models import Challenge
from lobby.views.buttons import onward
from matches.bots.availability import why_no_bots
from matches.bots.levels import LEVELS
from matches.models import Match
from ratings.models import Ladder
from ratings.standings.current import current_standings

MOST_LISTED = 100
MOST_WATCHED = 5


def lobby(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        name = request.GET.get("opponent")
        form = ChallengeForm(initial={"audience": "direct", "opponent": name} if name else {})
    else:
        form = ChallengeForm(request.POST, instance=Challenge(poster_id=request.user.pk or 0))
        if form.is_valid():
            try:
                with player_or_guest(request) as form.instance.poster:
                    return onward(challenges.post(form.instance, form.sides()))
            except Refusal as refusal:
                form.add_error(None, str(refusal))
    page = {
        "form": form,
        "levels": LEVELS.values(),
        "no_bots": why_no_bots(hurried=True),
        "unfinished": Match.objects.being_played_by(request.user.pk)[:MOST_WATCHED],
        "quick": pairing.QUICK_LENGTHS,
    }
    return render(request, "lobby/lobby.html", page | _whats_on(), status=400 if form.errors else 200)


def whats_on(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/whats_on.html", _whats_on())


def challenge(request: HtmxRequest, challenge_id: str) -> HttpResponse:
    found = get_object_or_404(Challenge.objects.with_players(), pk=challenge_id)
    seated = any(chair.taken and chair.player_id == request.user.pk for chair in found.chairs.all())
    if found.match and seated:
        address = found.match.get_absolute_url()
        return HttpResponseClientRedirect(address) if request.htmx else redirect(address)
    link = request.build_absolute_uri(settings.SITE_URL + request.path)
    page = {"challenge": _with_standings([found])[0], "seated": seated, "link": link}
    return render(request, "lobby/challenge.html", page)


def _whats_on() -> dict[str, object]:
    listed = Challenge.objects.on_offer().with_players().order_by("created")[:MOST_LISTED]
    return {
        "challenges": _with_standings(list(listed)),
        "matches": Match.objects.worth_watching()[:MOST_WATCHED],
    }


def _with_standings(found: list[Challenge]) -> list[Challenge]:
    chairs = [chair for challenge in found for chair in challenge.chairs.all()]
    standings = current_standings(Ladder.objects.online(), [chair.player for chair in chairs if chair.player])
    for chair in chairs:
        chair.standing = standings.get(chair.player_id or 0)
    return found

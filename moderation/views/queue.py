from django.db.models import Exists, OuterRef, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from core.http import HtmxRequest, refuse
from core.paging import uncounted_page
from matches.models import Match, Seat
from moderation.cases import add_concern, in_single_file
from moderation.forms import QueueFilters
from moderation.models import Case, Concern
from moderation.search import MOST_FOUND, found_by, meant_by
from moderation.views.access import for_moderators
from ratings.models import Player


@for_moderators
@require_safe
def queue(request: HtmxRequest, moderator: Player) -> HttpResponse:
    form = QueueFilters(request.GET)
    form.is_valid()
    cases = Case.objects.not_involving(moderator)
    if form.cleaned_data.get("state"):
        cases = cases.exclude(closed=None).select_related("ruling").order_by("-pk")
    else:
        cases = cases.open().order_by("-priority", "-pk")
    if kind := form.cleaned_data.get("kind"):
        # Saying how high such a case must stand keeps the search out of the many routine ones.
        of_kind = Exists(Concern.objects.filter(case=OuterRef("pk"), kind=kind))
        cases = cases.filter(of_kind, priority__gte=Concern.WEIGHTS[kind])
    found = found_by(text) if (text := form.cleaned_data.get("q", "")) else []
    matches = [it for it in found if isinstance(it, Match)]
    players = [it for it in found[:MOST_FOUND] if isinstance(it, Player)]
    if text:
        played = Seat.objects.filter(player__in=players).values("match")
        cases = cases.filter(Q(match__in=matches) | Q(player__in=players) | Q(match__in=played))
    search = {"q": text, "matches": matches, "players": players, "others": len(found) > MOST_FOUND}
    page = uncounted_page(cases.with_details(), request) | {"form": form} | search
    partial = request.htmx.target == "cases"
    return render(request, f"moderation/{'cases' if partial else 'queue'}.html", page)


@for_moderators
@require_POST
def open_case(request: HttpRequest, moderator: Player) -> HttpResponse:
    """On a live match, on one whose ruling should be looked at again, or on a player."""
    form = QueueFilters(request.POST)
    if not (form.is_valid() and (meant := meant_by(form.cleaned_data["q"]))):
        raise Http404("There is no such match or player.")
    subject = meant[0]
    if subject == moderator or (isinstance(subject, Match) and subject.seats_of(moderator.pk)):
        return refuse(request, "That involves you, so another moderator must take it.")
    with in_single_file(subject.id if isinstance(subject, Match) else None):
        return redirect(add_concern(subject, Concern.Kind.OPENED, author=moderator))

from django.db.models import Exists, OuterRef, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from matches.models import Match
from matches.moderation.cases import add_concern, in_single_file
from matches.moderation.forms import QueueFilters
from matches.moderation.models import Case, Concern
from matches.moderation.views.access import for_moderators, refuse
from matches.moderation.views.paging import page_of
from ratings.models import Player
from ratings.models.findable import called


@for_moderators
@require_safe
def queue(request: HttpRequest, moderator: Player) -> HttpResponse:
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
    subject = _subject(text := form.cleaned_data.get("q", ""))
    if isinstance(subject, Player):
        cases = cases.filter(Q(player=subject) | Q(match__in=subject.seats.values("match")))
    elif text:
        cases = cases.filter(match=subject) if subject else cases.none()
    page = page_of(cases.with_details(), request) | {"form": form, "q": text, "subject": subject}
    partial = request.headers.get("HX-Target") == "cases"
    return render(request, f"moderation/{'cases' if partial else 'queue'}.html", page)


@for_moderators
@require_POST
def open_case(request: HttpRequest, moderator: Player) -> HttpResponse:
    """On a live match, on one whose ruling should be looked at again, or on a player."""
    form = QueueFilters(request.POST)
    if not (form.is_valid() and (subject := _subject(form.cleaned_data["q"]))):
        raise Http404("There is no such match or player.")
    if subject == moderator or (isinstance(subject, Match) and subject.seats_of(moderator.pk)):
        return refuse(request, "That involves you, so another moderator must take it.")
    with in_single_file(subject.id if isinstance(subject, Match) else None):
        return redirect(add_concern(subject, Concern.Kind.OPENED, author=moderator))


def _subject(text: str) -> Match | Player | None:
    """From a name, a key or a match's id, or an address that ends in one."""
    if not text:
        return None
    last = text.rstrip("/").rpartition("/")[2]
    match, people = Match.objects.filter(pk=last).first(), Player.objects.filter(bot_level=None)
    return match or people.filter(pub=last.lower()).first() or called(people, text)

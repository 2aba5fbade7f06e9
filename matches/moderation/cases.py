"""Opening cases, and deciding which come first."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from matches.analysis.models import read_report
from matches.backgammon import other
from matches.live.fanout import publish
from matches.models import Match
from matches.moderation.models import Case, Concern
from matches.records import lock_chain
from ratings.models import Player

TOPIC = "moderation"
LOST_CHANCE = 0.2
WEIGHED_AT_ONCE = 50


@contextmanager
def in_single_file(match_id: str | None) -> Iterator[None]:
    """Cases change under the chain's lock. A match that is ending holds its own first, so we must too."""
    with transaction.atomic():
        if match_id:
            Match.objects.select_for_update(no_key=True).only("pk").get(pk=match_id)
        lock_chain()
        yield


def add_concern(
    subject: Match | Player,
    kind: Concern.Kind,
    *,
    about: Player | None = None,
    author: Player | None = None,
    text: str = "",
) -> Case:
    """Adds to the subject's open case, or opens one. Saying the same thing twice adds nothing.

    Call it `in_single_file`, or as the match ends.
    """
    lock_chain()
    match, player = (subject, None) if isinstance(subject, Match) else (None, subject)
    case = Case.objects.open().get_or_create(match=match, player=player)[0]
    case.concerns.get_or_create(kind=kind, about=about, author=author, text=text)
    case.priority = sum(Concern.WEIGHTS[each] for each in case.kinds)
    case.awaits_chances |= kind is Concern.Kind.FORFEIT
    case.save()
    publish(TOPIC)
    return case


def weigh_forfeits() -> None:
    """Moves up the forfeits that the engine has since found were made from a lost position."""
    analysed = Case.objects.filter(awaits_chances=True, match__analysis__finished=True)
    newest = analysed.order_by("-pk").values_list("pk", "match", "match__analysis__report")
    for pk, match_id, report in newest[:WEIGHED_AT_ONCE]:
        with in_single_file(match_id):
            waited = Case.objects.filter(pk=pk, awaits_chances=True).update(awaits_chances=False)
            match = Match.objects.get(pk=match_id)
            loser = other(match.table.match.winner or 0)
            if waited and report and read_report(report)[loser].last_chance < LOST_CHANCE:
                add_concern(match, Concern.Kind.LOST)

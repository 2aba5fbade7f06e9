"""Opening cases, and deciding which come first."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from core.fanout import publish
from core.wording import NOTHING, Sentence
from matches.analysis.grading.report import Performance
from matches.backgammon import other
from matches.models import Match
from matches.records.chain import lock_chain
from moderation.models import Case, Concern
from ratings.models import Player

TOPIC = "moderation"
LOST_CHANCE = 0.2


@contextmanager
def in_single_file(*match_ids: str | None) -> Iterator[None]:
    """Cases change under the chain's lock. A match that is ending holds its own first, so we must too."""
    with transaction.atomic():
        for match_id in sorted(filter(None, match_ids)):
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
    note: Sentence = NOTHING,
) -> Case:
    """Adds to the subject's open case, or opens one. Saying the same thing twice adds nothing.

    Call it `in_single_file`, or as the match ends.
    """
    lock_chain()
    match, player = (subject, None) if isinstance(subject, Match) else (None, subject)
    case = Case.objects.open().get_or_create(match=match, player=player)[0]
    case.concerns.get_or_create(kind=kind, about=about, author=author, text=text, note=note)
    case.priority = sum(Concern.WEIGHTS[each] for each in case.kinds)
    case.save()
    publish(TOPIC)
    return case


def weigh_forfeit(match: Match, performances: Sequence[Performance], **_: Any) -> None:
    """Moves a forfeit up the queue if it was made from a lost position."""
    winner = match.table.match.winner
    if winner is None or not match.ending.startswith("forfeit"):
        return
    if performances[other(winner)].last_chance < LOST_CHANCE:
        with in_single_file(match.id):
            if match.cases.open().filter(concerns__kind=Concern.Kind.FORFEIT).exists():
                add_concern(match, Concern.Kind.LOST)

"""What a profile tells of a member's past: their rating's history, their opponents and their ledger."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil
from typing import Any, NamedTuple

from django.db.models import Count, F, Max, Q, QuerySet

from ratings.engine import Comparison, Rating
from ratings.index import newest_first, with_sides
from ratings.models import Entry, Kind, LedgerLine, Member, Standing

# More points than this look no different on a chart.
CHARTED = 100
# Records against opponents cover this many results unless asked for more, so that their cost is bounded.
RECENT = 250
LINES, OPPONENTS = 15, 20


class History(NamedTuple):
    """The rating before each result as it was shown then, and last as it stands."""

    ratings: list[Rating]
    since: datetime


def history(standing: Standing, *, whole: bool) -> History | None:
    """Over the latest CHARTED results, or over a `whole` career at even steps."""
    entries = _counted(standing.member).exclude(rating_before=None).order_by("-at", "-result_id")
    figures = entries.values_list("rating_before", "rd_before", "at")
    rows: list[Any] = list(figures if whole else figures[:CHARTED])[::-1]
    if not rows:
        return None
    ratings = [Rating(rating, rd) for rating, rd, _ in rows[:: ceil(len(rows) / (3 * CHARTED))]]
    return History([*ratings, standing.shown], rows[0][2])


class Rivalry(NamedTuple):
    opponent: Member
    played: int
    won: int
    lost: int
    last: datetime

    @property
    def drawn(self) -> int:
        return self.played - self.won - self.lost

    @property
    def share(self) -> float:
        return (self.won + self.drawn / 2) / self.played


def rivalries(
    member: Member, offset: int, limit: int, *, whole: bool, against: Member | None = None
) -> list[Rivalry]:
    """The most played first. In teams and at tables, each player on another side is an opponent."""
    theirs = {f"their_{column}": F(f"result__entries__{column}") for column in ("member", "side", "place")}
    own = _counted(member)
    if not whole:
        own = Entry.objects.filter(pk__in=own.order_by("-at", "-result_id").values("pk")[:RECENT])
    met: Any = own.annotate(**theirs).exclude(side=F("their_side"))
    if against:
        met = met.filter(their_member=against.pk)
    records = met.values_list("their_member").annotate(
        played=Count("pk"),
        ahead=Count("pk", filter=Q(place__lt=F("their_place"))),
        behind=Count("pk", filter=Q(place__gt=F("their_place"))),
        last=Max("at"),
    )
    rows = list(records.order_by("-played", "-last", "their_member")[offset : offset + limit])
    opponents = Member.objects.select_related("player").in_bulk(row[0] for row in rows)
    for opponent in opponents.values():
        opponent.ladder = member.ladder
    return [Rivalry(opponents[pk], *record) for pk, *record in rows]


@dataclass
class Explained:
    """A ledger line, with the names behind each of its comparisons."""

    line: LedgerLine
    title: str
    comparisons: list[tuple[str, Comparison]]


def ledger(member: Member, before: int | None) -> tuple[list[Explained], int | None]:
    """A page of lines, newest first, and the `before` of the next page if there is one."""
    lines = list(newest_first(member.ledger.all(), "id", before)[: LINES + 1])
    results = with_sides(member.ladder, [line.result_id for line in lines[:LINES] if line.result_id])
    for line in lines[:LINES]:
        line.result = results.get(line.result_id)
    return [_explained(line) for line in lines[:LINES]], lines[LINES - 1].pk if len(lines) > LINES else None


def _explained(line: LedgerLine) -> Explained:
    comparisons = line.arithmetic.comparisons if line.arithmetic else ()
    # A corrected result no longer holds the sides that its first line was worked out against.
    if not (line.result and line.kind == Kind.RESULT and comparisons):
        return Explained(line, Kind(line.kind).label, [("another side", each) for each in comparisons])
    sides = {side[0].side: " + ".join(str(entry.member) for entry in side) for side in line.result.sides}
    named = [(sides.get(each.side, "another side"), each) for each in comparisons]
    if len(named) == 1:
        opponent, only = named[0]
        title = f"{'Beat' if only.score == 1 else 'Drew with' if only.score else 'Lost to'} {opponent}"
    else:
        title = f"Place {1 + sum(each.score == 0 for each in comparisons)} of {len(named) + 1}"
    return Explained(line, title, named)


def _counted(member: Member) -> QuerySet[Entry]:
    return Entry.objects.filter(member=member.pk, result__rated=True, result__voided=False)

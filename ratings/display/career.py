"""What a profile tells of a member's past: their rating's history and their opponents."""

from datetime import datetime
from math import ceil
from typing import Any, NamedTuple

from django.db.models import Count, F, Max, Q, QuerySet

from ratings.engine import Rating
from ratings.models import Entry, Member, Standing

# More points than this look no different on a chart.
CHARTED = 100
# Records against opponents cover this many results unless asked for more, so that their cost is bounded.
RECENT = 250
OPPONENTS = 20


class RatingHistory(NamedTuple):
    """The rating before each result as it was shown then, and last as it stands."""

    ratings: list[Rating]
    since: datetime


def history(standing: Standing, *, whole: bool) -> RatingHistory | None:
    """Over the latest CHARTED results, or over a `whole` career at even steps."""
    entries = _counted(standing.member).exclude(rating_before=None).order_by("-at", "-result_id")
    figures = entries.values_list("rating_before", "rd_before", "at")
    rows: list[Any] = list(figures if whole else figures[:CHARTED])[::-1]
    if not rows:
        return None
    ratings = [Rating(rating, rd) for rating, rd, _ in rows[:: ceil(len(rows) / (3 * CHARTED))]]
    return RatingHistory([*ratings, standing.shown], rows[0][2])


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


def _counted(member: Member) -> QuerySet[Entry]:
    return Entry.objects.filter(member=member.pk, result__rated=True, result__voided=False)

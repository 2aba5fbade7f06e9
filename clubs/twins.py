"""Whether a ladder has heard of a match already, so that one match counts once."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q

from clubs.models import Report
from clubs.outcome import Outcome
from ratings.models import Entry, Ladder, Result
from ratings.models.ladder import start_of
from ratings.results.sides import Side

DAY = timedelta(days=1)


class Twins(NamedTuple):
    """The results and waiting reports with an outcome's day and finishing order, whatever their length."""

    results: list[Result]
    reports: list[Report]

    @staticmethod
    def of(ladder: Ladder, outcome: Outcome, *, reported: bool) -> "Twins":
        """Players report late at night or the morning after, so a report may be dated a day out."""
        day, order = start_of(outcome.at.date()), _order(outcome.sides)
        start, end = day - DAY, day + 2 * DAY
        ids = {member.pk for side in outcome.sides for member in side.players}
        entries = Entry.objects.filter(member=min(ids), at__gte=start, at__lt=end, result__voided=False)
        if not reported:
            entries = entries.filter(Q(at__gte=day, at__lt=day + DAY) | Q(result__confirmed__isnull=False))
        results = Result.objects.filter(pk__in=entries.values("result")).prefetch_related("entries__member")
        near = ladder.reports.filter(at__gte=start, at__lt=end).order_by("pk")
        return Twins(
            [each for each in results.order_by("pk") if _order(Outcome.of(each).sides) == order],
            [each for each in near if set(each.member_ids) == ids and _order(each.sides) == order],
        )

    @property
    def total(self) -> int:
        return len(self.results) + len(self.reports)


def agree(one: Outcome, other: Outcome) -> bool:
    """Of twins: they differ in nothing, except that one may leave out the points."""
    points = [{_team(side): side.points for side in each.sides} for each in (one, other)]
    same_points = points[0] == points[1] or not (one.has_points and other.has_points)
    return same_points and (one.length, one.at.date()) == (other.length, other.at.date())


def is_counted(report: Report) -> bool:
    """Whether it seems to have reached the ladder another way while it waited, as by an import."""
    return len(_twins_of(report).results) >= report.alike


def tell_apart(reports: list[Report]) -> None:
    """Somebody has said that these are other matches than those like them."""
    for report in reports:
        report.alike = _twins_of(report).total
        report.save(update_fields=["alike"])


def _twins_of(report: Report) -> Twins:
    return Twins.of(report.ladder, Outcome.of(report), reported=True)


def _order(sides: Sequence[Side]) -> set[tuple[int, frozenset[int]]]:
    """Each team with how many sides beat it, since files number their places in different ways."""
    return {(sum(other.place < side.place for other in sides), _team(side)) for side in sides}


def _team(side: Side) -> frozenset[int]:
    return frozenset(member.pk for member in side.players)

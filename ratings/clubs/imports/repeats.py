"""Which of a file's results a ladder holds already.

Results are counted, not just looked up: if the file has two alike and the ladder one, one is new. Points are
left out, because they are never rated and often filled in later.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, time
from itertools import groupby
from operator import itemgetter

from ratings.clubs.models import Original
from ratings.models import Entry, Ladder
from ratings.sheets import Sheet, SheetResult

DAY = 86_400
# The time in seconds, the length, then each side's place and members.
Signature = tuple[int, int, tuple[tuple[float, ...], ...]]


def signature(result: SheetResult, ids: Mapping[str, int]) -> Signature:
    teams = (([ids[name] for name in side.players], side.place) for side in result.sides)
    return _signature(result.when, result.length, teams)


def _signature(at: datetime, length: int, teams: Iterable[tuple[list[int], float]]) -> Signature:
    return int(at.timestamp()), length, tuple(sorted((place, *sorted(team)) for team, place in teams))


def _untimed(signed: Signature) -> Signature:
    return signed[0] // DAY * DAY, signed[1], signed[2]


class Held:
    """The ladder's results in the file's span of days, voided ones too. Times count where both have one."""

    def __init__(self, ladder: Ladder, sheet: Sheet, ids: Mapping[str, int]) -> None:
        self.by_day: Counter[Signature] = Counter()
        self.exact: Counter[Signature] = Counter()
        first = datetime.combine(sheet.archive.day(0), time.min, UTC)
        span = first, datetime.combine(sheet.archive.day(-1), time.max, UTC)
        originals = {
            each.pk: _signature(each.at, each.length, (team[:2] for team in each.teams))
            for each in Original.objects.filter(result__ladder=ladder)
        }
        corrected = {}
        for pk, signed in _stored(ladder, span):
            if pk in originals:
                corrected[pk] = signed
            else:
                self._add(signed)
        # A corrected result answers for its old row or, if the file was corrected too, for its new one.
        wanted = Counter(_untimed(signature(result, ids)) for result in (sheet if originals else ()))
        for pk, old in originals.items():
            still_there = wanted[_untimed(old)] > self.by_day[_untimed(old)]
            self._add(old if still_there else corrected.get(pk, old))

    def __bool__(self) -> bool:
        return bool(self.by_day)

    def _add(self, signed: Signature) -> None:
        self.exact[signed] += 1
        self.by_day[_untimed(signed)] += 1

    def take(self, signed: Signature) -> bool:
        """Whether a result like this is held that no earlier row has answered for."""
        day = _untimed(signed)
        match = signed if self.exact[signed] else day
        if not self.by_day[day] or not (self.exact[match] or signed == day):
            return False
        self.by_day[day] -= 1
        self.exact[match] = max(0, self.exact[match] - 1)
        return True


def _stored(ladder: Ladder, span: tuple[datetime, datetime]) -> Iterable[tuple[int, Signature]]:
    results = ladder.results.filter(at__range=span)
    about = {pk: (at, length) for pk, at, length in results.values_list("pk", "at", "length").iterator()}
    entries = Entry.objects.filter(result__in=results).order_by("result")
    for pk, rows in groupby(
        entries.values_list("result", "side", "place", "member").iterator(), itemgetter(0)
    ):
        teams: dict[tuple[int, int], list[int]] = defaultdict(list)
        for _, side, place, member in rows:
            teams[side, place].append(member)
        if pk in about:
            yield pk, _signature(*about[pk], ((team, place) for (_, place), team in teams.items()))

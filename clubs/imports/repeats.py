"""Which of a file's results a ladder holds already.

Results are counted, not just looked up: if the file has two alike and the ladder one, one is new. Points are
left out, because they are never rated and often filled in later.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from itertools import groupby
from operator import itemgetter
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from clubs.models import Confirmed, Import, Original
from ratings.folding import name_key
from ratings.models import Entry, Ladder, Result
from ratings.models.ladder import end_of, start_of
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


def undated_imports(ladder: Ladder) -> QuerySet[Import]:
    """Only a file with no dates leaves a digest."""
    return ladder.imports.filter(state=Import.State.DONE, options__has_key="digest")


def brought_before(ladder: Ladder, sheet: Sheet) -> tuple[int, str]:
    """Of a file with no dates: how many of its first results are an earlier import's, and its own digest."""
    earlier = {options["digest"] for options in undated_imports(ladder).values_list("options", flat=True)}
    count, digest = 0, hashlib.sha256()
    for number, result in enumerate(sheet, 1):
        sides = [(side.place, *map(name_key, side.players)) for side in result.sides]
        digest.update(repr((result.length, sides)).encode())
        if digest.hexdigest() in earlier:
            count = number
    return count, digest.hexdigest()


class Held:
    """The ladder's results in the file's span of days, voided ones too. Times count where both have one."""

    def __init__(self, ladder: Ladder, sheet: Sheet, ids: Mapping[str, int]) -> None:
        self.by_day: Counter[Signature] = Counter()
        self.exact: Counter[Signature] = Counter()
        # A true moment was stored on the clock that the club had then. This is how each would be stored now.
        self.ladder, self.moved = ladder, dict[Signature, Signature]()
        self.zones = {
            pk: zone
            for job in ladder.imports.filter(state=Import.State.DONE)
            if (zone := ZoneInfo(job.options.get("zone") or "UTC")) != ladder.tzinfo
            for first, last in job.spans
            for pk in range(first, last + 1)
        }
        self.first, self.last = start_of(sheet.archive.day(0)), end_of(sheet.archive.day(-1))
        span = self.first - timedelta(2), self.last + timedelta(2)
        reported = Confirmed.objects.filter(result__ladder=ladder, result__at__range=span)
        self.reported, self.day_out = set(reported.values_list("pk", flat=True)), set[Signature]()
        originals = {
            each.pk: _signature(each.at, each.length, (team[:2] for team in each.teams))
            for each in Original.objects.filter(result__ladder=ladder)
        }
        corrected = {}
        for pk, signed in stored_in(ladder.results.filter(at__range=span)):
            if pk in originals:
                corrected[pk] = signed
            else:
                self._add(pk, signed)
        # A corrected result answers for its old row or, if the file was corrected too, for its new one.
        wanted = Counter(_untimed(signature(result, ids)) for result in (sheet if originals else ()))
        for pk, old in originals.items():
            still_there = wanted[_untimed(old)] > self.by_day[_untimed(old)]
            self._add(pk, old if still_there else corrected.get(pk, old))

    def __bool__(self) -> bool:
        return bool(self.by_day)

    def _add(self, pk: int, signed: Signature) -> None:
        self.exact[signed] += 1
        self.by_day[_untimed(signed)] += 1
        if pk in self.reported:
            self.day_out.add(_untimed(signed))
        if zone := self.zones.get(pk):
            at = self.ladder.on_clock(datetime.fromtimestamp(signed[0], UTC).replace(tzinfo=zone))
            self.moved[int(at.timestamp()), signed[1], signed[2]] = signed

    def take(self, signed: Signature) -> bool:
        """Whether a result like this is held that no earlier row has answered for."""
        if not self.exact[signed] and (was := self.moved.get(signed)) and self.exact[was]:
            signed = was
        day = _untimed(signed)
        match = signed if self.exact[signed] else day
        if not self.by_day[day] or not (self.exact[match] or signed == day):
            return False
        self.by_day[day] -= 1
        self.exact[match] = max(0, self.exact[match] - 1)
        return True

    @property
    def left(self) -> int:
        """How many results of the file's days no row has answered for."""
        first, last = self.first.timestamp(), self.last.timestamp()
        return sum(count for signed, count in self.by_day.items() if first <= signed[0] <= last)

    def unanswered(self) -> Iterator[tuple[int, Signature]]:
        """Once every row has been taken: each result that is left, under each day that a row may give it."""
        left = +self.by_day
        yield from (
            (signed[0] // DAY + out, signed) for signed in self.day_out & left.keys() for out in (-1, 1)
        )
        yield from ((now[0] // DAY, was) for now, was in self.moved.items() if _untimed(was) in left)
        yield from ((signed[0] // DAY, signed) for signed in left)


def stored_in(results: QuerySet[Result]) -> Iterable[tuple[int, Signature]]:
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

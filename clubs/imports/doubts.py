"""Which new rows may be stored results told differently: with no length, edited, or under another name."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate, takewhile

from django.db.models import Min

from clubs.imports.repeats import DAY, Held, Signature, signature, stored_in, undated_imports
from clubs.spelling import lookalikes
from ratings.models import Entry, Ladder, Player
from ratings.sheets import Sheet

# A sheet with no dates is an earlier one, edited, if it keeps this share of its rows in their order.
# The next week's of a fixed round robin keeps fewer, since some matches go the other way.
KEPT = 0.8
# Lining rows up takes time in the square of their number. Later rows are paired as they come.
LINED_UP = 1000
# No member has this id.
ANYONE = 0


class Doubts:
    """Make it once `held` has been offered every row."""

    def __init__(self, ladder: Ladder, sheet: Sheet, ids: Mapping[str, int], held: Held) -> None:
        self.ladder, self.sheet, self.ids, self.named = ladder, sheet, ids, set(ids.values())
        self.edited = {} if sheet.dated else self._edited()
        self.meetings: dict[tuple[int, ...], Signature] = {}
        for day, signed in held.unanswered():
            players = _players(signed)
            # With no name in common, it is most likely another division's match of the same night.
            if not self.named.isdisjoint(players) or self.respelt.issuperset(players):
                self.meetings[_meeting(day, players, set(players) - self.named)] = signed
        self.days = {day for day, *_ in self.meetings}

    def resembled(self, number: int, row: Signature) -> Signature | None:
        """Someone who had not played before may stand for a member whom the file never names."""
        day, players = row[0] // DAY, _players(row)
        if number in self.edited or day not in self.days:
            return self.edited.get(number)
        new = {each for each in players if self.debuts.get(each, day) >= day}
        guesses = [set(), {each for each in new if each < 0}, new, *({each} for each in new)]
        return next(filter(None, (self.meetings.get(_meeting(day, players, each)) for each in guesses)), None)

    @cached_property
    def debuts(self) -> dict[int, int]:
        firsts = Entry.objects.filter(member__ladder=self.ladder).values_list("member").annotate(Min("at"))
        return {member: int(at.timestamp()) // DAY for member, at in firsts}

    @cached_property
    def respelt(self) -> set[int]:
        """Members whom the file seems to call something else: lookalikes, and those of closed accounts."""
        members = self.ladder.members
        absent = {name: pk for name, pk in members.values_list("name", "pk") if pk not in self.named}
        closed = members.filter(player__status=Player.Status.CLOSED).values_list("pk", flat=True)
        return {absent[name] for _, name in lookalikes(self.ids, absent) if name in absent}.union(closed)

    def _edited(self) -> dict[int, Signature]:
        """If the file is an edited copy of an earlier one with no dates, the result that each row became."""
        rows = [signature(result, self.ids) for result in self.sheet]
        new = [_told(row, {each for each in _players(row) if each < 0}) for row in rows[:LINED_UP]]
        counts = Counter(new)
        for stored in self._earlier_sheets():
            old = [_told(signed, self.respelt) for signed in stored[:LINED_UP]]
            enough = max(2, min(len(old) - 1, KEPT * len(old)))
            if (Counter(old) & counts).total() < enough:
                continue
            *blocks, _ = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
            if sum(block.size for block in blocks) >= enough:
                pairs, was, now = dict[int, Signature](), 0, 0
                for a, b, size in [*blocks, (len(stored), len(rows), 0)]:
                    pairs.update(zip(range(now, b), stored[was:a], strict=False))
                    was, now = a + size, b + size
                    pairs.update(zip(range(b, now), stored[a:was], strict=True))
                return pairs
        return {}

    def _earlier_sheets(self) -> Iterator[list[Signature]]:
        """A sheet that grows arrives in several imports, so each run of them that the file has room for."""
        jobs = undated_imports(self.ladder).order_by("pk")
        results, room = self.ladder.results, len(self.sheet) / KEPT
        parts = [
            [signed for span in spans for _, signed in stored_in(results.filter(pk__range=span))]
            for spans in jobs.filter(added__range=(1, room)).values_list("spans", flat=True)
        ]
        runs = (run for at in range(len(parts)) for run in _fitting(parts[at:], room))
        yield from sorted(runs, key=len, reverse=True)


def _fitting(parts: list[list[Signature]], room: float) -> list[list[Signature]]:
    """The first part alone, and with all that fit after it."""
    count = len(list(takewhile(lambda size: size <= room, accumulate(map(len, parts)))))
    return [[signed for part in parts[:end] for signed in part] for end in {1, count}]


def _players(signed: Signature) -> list[int]:
    return [int(member) for _, *team in signed[2] for member in team]


def _meeting(day: int, players: list[int], unknown: Collection[int]) -> tuple[int, ...]:
    return day, *sorted(ANYONE if each in unknown else each for each in players)


def _told(signed: Signature, unknown: Collection[int]) -> tuple[tuple[float, ...], ...]:
    """Who finished where."""
    return tuple(
        (place, *sorted(ANYONE if each in unknown else each for each in team)) for place, *team in signed[2]
    )

"""What a file would add to a ladder."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import islice
from typing import Any

import numpy as np
from django.core.exceptions import ValidationError
from django.utils import timezone

from ratings import names
from ratings.clubs.imports.repeats import Held, signature
from ratings.clubs.models import Import
from ratings.clubs.outcome import Outcome
from ratings.clubs.spelling import find_members, key, lookalikes
from ratings.models import Ladder, Member
from ratings.sheets import Sheet, SheetError, SheetResult
from ratings.sheets.errors import quoted
from ratings.sides import AHEAD, MAX_POINTS, Side

SAMPLE = 8
MAX_PROMPTS = 50
MAX_LISTED = 60


def imports_on(ladder: Ladder) -> list[tuple[int, str]]:
    return list(ladder.imports.exclude(state__in=Import.DRAFT).order_by("pk").values_list("pk", "state"))


class Plan:
    """Raises SheetError for a row that the ladder can't take, so nothing is refused half way.

    `same` maps names in the file to the names that they stand for. `ids` gives each name's member, with a
    negative number for each of `newcomers`, and `fresh` says of each result whether the ladder lacks it.
    """

    def __init__(
        self, ladder: Ladder, sheet: Sheet, same: Mapping[str, str] | None = None, repeat: bool = False
    ) -> None:
        self.ladder, self.sheet, self.follows = ladder, sheet, imports_on(ladder)
        if not len(sheet):
            raise SheetError("The file holds no results.")
        self._identify(same or {})
        held = Held(ladder, sheet, self.ids)
        latest, self.fresh = timezone.now() + AHEAD, bytearray()
        for result in sheet:
            self._check(result, latest)
            self.fresh.append(repeat or not (held and held.take(signature(result, self.ids))))
        self.count = sum(self.fresh)
        columns = sheet.archive.columns
        self.entries = int(np.diff(columns.first_entry[columns.first_side])[np.array(self.fresh, bool)].sum())
        # A file that shares some results with the ladder, and differs in others, may have had rows edited.
        self.absent = held.by_day.total() if 0 < self.count < len(sheet) else 0

    def __iter__(self) -> Iterator[SheetResult]:
        return (result for result, fresh in zip(self.sheet, self.fresh, strict=True) if fresh)

    def preview(self) -> dict[str, Any]:
        sheet = self.sheet
        return {
            "results": len(sheet),
            "new": self.count,
            "repeats": len(sheet) - self.count,
            "absent": self.absent,
            "skipped": sheet.skipped,
            "first": str(sheet.archive.day(0)),
            "last": str(sheet.archive.day(-1)),
            "players": len(set(self.ids.values())),
            "newcomers": len(self.newcomers),
            "some_newcomers": sorted(self.newcomers.values(), key=key)[:MAX_LISTED],
            "alike": list(islice(self._alike(), MAX_PROMPTS)),
            "sample": [_described(result) for result in islice(self, SAMPLE)],
        }

    def _identify(self, same: Mapping[str, str]) -> None:
        targets, meant = {key(name): other for name, other in same.items()}, {}
        for name in self.sheet.archive.players:
            meant[name], passed = name, set()
            while (step := key(meant[name])) in targets and step not in passed:
                passed.add(step)
                meant[name] = targets[step]
        known = find_members(self.ladder, [*meant, *meant.values()])
        numbers: dict[str, int] = {}
        self.ids: dict[str, int] = {}
        self.newcomers: dict[int, str] = {}
        for name, real in meant.items():
            if not (pk := known.get(name) or known.get(real)):
                pk = numbers.setdefault(key(real), -1 - len(numbers))
                self.newcomers.setdefault(pk, self._valid(name, real))
            self.ids[name] = pk
        self.aliases = [name for name, real in meant.items() if name not in known and key(name) != key(real)]
        self.shared = len(set(self.ids.values())) < len(self.ids)

    def _valid(self, name: str, real: str) -> str:
        try:
            names.validate_name(real)
        except ValidationError as error:
            result = next(each for each in self.sheet if any(name in side.players for side in each.sides))
            raise self._fault(f"{quoted(real)}: {error.message}", result, name) from None
        return real

    def _fault(self, problem: str, result: SheetResult, name: str) -> SheetError:
        """With a row per player, the row is the result's first."""
        columns = self.sheet.columns
        roles = [role for role in ("winner", "loser", "player1", "player2", "player") if role in columns]
        role = roles[0 if name in result.sides[0].players else -1]
        return SheetError(problem, result.row, columns[role][0])

    def _check(self, result: SheetResult, latest: datetime) -> None:
        if result.when > latest:
            problem = f"{result.when:%Y-%m-%d} is in the future."
            raise SheetError(problem, result.row, self.sheet.columns["date"][0])
        if any(points and abs(points) > MAX_POINTS for points in result.points):
            raise SheetError(f"A score can't be above {MAX_POINTS:,.0f}.", result.row)
        if self.shared:
            seated: dict[int, str] = {}
            for name in (name for side in result.sides for name in side.players):
                if (other := seated.setdefault(self.ids[name], name)) != name:
                    problem = f"{quoted(name)} and {quoted(other)} are one member, who can't play twice."
                    raise self._fault(problem, result, name)

    def _alike(self) -> Iterator[tuple[str, str]]:
        """The rarer spelling comes first. Two names that meet in a result are two people."""
        if not self.newcomers:
            return
        games: Counter[int] = Counter()
        members = dict(self.ladder.members.values_list("name", "pk"))
        ids = members | {name: pk for pk, name in self.newcomers.items()}
        archive = self.sheet.archive
        for player, count in Counter(archive.columns.player.tolist()).items():
            games[self.ids[archive.players[player]]] += count
        by_games = sorted(self.newcomers.values(), key=lambda name: -games[ids[name]])
        pairs = list(islice(lookalikes(by_games, members), 100 * MAX_PROMPTS))
        rows: dict[int, set[int]] = {ids[name]: set() for pair in pairs for name in pair}
        for result in self.sheet if pairs else ():
            for name in (name for side in result.sides for name in side.players if self.ids[name] in rows):
                rows[self.ids[name]].add(result.row)
        yield from ((one, other) for one, other in pairs if rows[ids[one]].isdisjoint(rows[ids[other]]))


def _described(result: SheetResult) -> dict[str, Any]:
    sides = [
        Side([Member(name=name) for name in side.players], int(side.place), points)
        for side, points in zip(result.sides, result.points, strict=True)
    ]
    summary = Outcome(sides, result.length, result.when).summary
    return {"row": result.row, "day": str(result.when.date()), "length": result.length, "summary": summary}

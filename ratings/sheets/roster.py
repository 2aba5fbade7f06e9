"""Players' names: one player however their name is typed, and once on a side however often."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ratings.folding import name_key, tidy

from .columns import Column
from .errors import SheetError
from .teams import JOINERS, Results, Teams

MAX_NAME = 100
MAX_TEAM = 100
# Case matters here, because Na and Nan are names.
NOBODY = {"", "-", "–", "—", "?", "NA", "N/A", "n/a", "NaN", "NULL", "TBD"}
# A ladder refuses these in a name, and dropping them here lets `rate` and an import agree.
INVISIBLE = re.compile(
    r"[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
    r"|[\ufe00-\ufe0f\U000e0000-\U000e01ef]"  # They choose an emoji's or an ideograph's look.
    r"|[\u200c\u200d](?![^\W\da-zA-Z])"  # Joiners, except before the letters of scripts that spell with them
)
NO_NAME = re.compile(r"^#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NULL!|NUM!)$|[\x00-\x1f\x7f-\x9f]")


class Roster:
    def __init__(
        self,
        names: Sequence[Column],
        results: Results,
        separator: str | None,
        known: Collection[str],
        limit: int,
    ) -> None:
        self.limit, self.entries = limit, 0
        # Each joiner brings a name, and they can be counted before any name takes memory.
        joiners = [separator.casefold()] if separator else ["+", *JOINERS]
        self._refuse_past_limit(sum(column.folded.count(joiner) for column in names for joiner in joiners))
        self.teams = Teams(names, results, separator, known)
        self.numbers: dict[str, int] = {}
        # Each spelling, and its player's number.
        self.spellings: list[str] = []
        self.players: list[int] = []
        self.uses: Counter[int] = Counter()
        self.spelling = cache(self._spelling)

    def names(self) -> list[str]:
        """Each player's commonest spelling."""
        names: dict[int, str] = {}
        for spelling in sorted(range(len(self.spellings)), key=self.uses.__getitem__, reverse=True):
            names.setdefault(self.players[spelling], self.spellings[spelling])
        return [names[number] for number in range(len(names))]

    def seat(self, columns: Sequence[Column]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """For each player in these columns, which make one side: the index of the row, and their number."""
        index, spellings = map(np.concatenate, zip(*map(self._seat, columns), strict=True))
        columns[0].refuse(np.bincount(index, minlength=len(columns[0].codes)) == 0, "A name is missing.")
        self.uses.update(dict(enumerate(np.bincount(spellings).tolist())))
        player = np.array(self.players, np.int32)[spellings]
        if len(index) > len(columns[0].codes):  # A log of doubles records singles by writing a name twice.
            seats = index.astype(np.int64) << 32 | player
            if not np.diff(np.sort(seats)).all():
                once = np.sort(np.unique(seats, return_index=True)[1])
                return index[once], player[once]
        return index, player

    def _seat(self, column: Column) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        teams = column.parsed(self._team)
        sizes = np.fromiter(map(len, teams), np.int32)
        seats = sizes[column.codes]
        self.entries += int(seats.sum())
        self._refuse_past_limit(self.entries)
        index, flat = np.arange(len(seats), dtype=np.int32), np.fromiter(chain.from_iterable(teams), np.int32)
        if (sizes == 1).all():
            return index, flat[column.codes]
        index = np.repeat(index, seats)
        shift = np.cumsum(sizes)[column.codes] - np.cumsum(seats)
        return index, flat[np.arange(len(index)) + shift[index]]

    def _refuse_past_limit(self, entries: int) -> None:
        if entries > self.limit:
            problem = f"The file names players more than {self.limit:,} times, the limit."
            raise SheetError(problem, option="max_entries")

    def _team(self, cell: str) -> tuple[int, ...]:
        names = [] if cell in NOBODY else self.teams.split(cell)
        if len(names) > MAX_TEAM:
            raise ValueError(f"names more than {MAX_TEAM} players")
        return tuple(map(self.spelling, names))

    def _spelling(self, typed: str) -> int:
        name = tidy(typed if typed.isascii() else INVISIBLE.sub("", typed))
        if not name:
            raise ValueError("lacks a name")
        if (name[0] == "#" or not name.isprintable()) and NO_NAME.search(name):
            raise ValueError("is not a name")
        if len(name) > MAX_NAME:
            raise ValueError(f"is too long: a name has up to {MAX_NAME} characters")
        self.spellings.append(name)
        self.players.append(self.numbers.setdefault(name_key(name), len(self.numbers)))
        return len(self.spellings) - 1

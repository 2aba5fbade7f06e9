"""A ladder's results as arrays, in the order in which they are rated."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .columns import BadResult, Columns, arranged
from .results import Side

Key = TypeVar("Key", bound=Hashable)
EPOCH = date(1970, 1, 1)


@dataclass(frozen=True)
class Result(Generic[Key]):
    day: date
    sides: Sequence[Side[Key]]
    length: int = 1


@dataclass(frozen=True)
class Archive(Generic[Key]):
    """`players` holds each player's name or id, and `rows` each entry's position in the input."""

    players: Sequence[Key]
    columns: Columns
    rows: NDArray[np.intp]

    @staticmethod
    def of(results: Iterable[Result[Key]]) -> "Archive[Key]":
        """Orders results by day, keeping the given order within a day."""
        numbers: dict[Key, int] = {}
        flat: list[float] = []
        for number, result in enumerate(results):
            if not result.sides or not all(side.players for side in result.sides):
                raise BadResult("A result needs sides, and every side a player.", len(flat) // 6, "player")
            day = result.day.toordinal()
            for index, side in enumerate(result.sides):
                for key in side.players:
                    player = numbers.setdefault(key, len(numbers))
                    flat += number, day, result.length, index, side.place, player
        return Archive.of_entries(list(numbers), *np.array(flat, float).reshape(-1, 6).T)

    @staticmethod
    def of_entries(
        players: Sequence[Key],
        result: ArrayLike,
        day: ArrayLike,
        length: ArrayLike,
        side: ArrayLike,
        place: ArrayLike,
        player: ArrayLike,
    ) -> "Archive[Key]":
        """From columns with a row per entry, in any order: the quick way in for long histories.

        `result` is a number that orders the results of one day, `day` a date's ordinal, `side` a number that
        teammates share within a result, and `player` a position in `players`.
        """
        entries = map(np.asarray, (result, day, length, side, place, player))
        return Archive(players, *arranged(len(players), *entries))

    def __len__(self) -> int:
        return len(self.columns.day)

    def __getitem__(self, index: int) -> Result[Key]:
        result = self.numbered(range(len(self))[index])
        sides = [Side([self.players[p] for p in side.players], side.place) for side in result.sides]
        return Result(result.day, sides, result.length)

    def numbered(self, index: int) -> Result[int]:
        """A result whose players are their positions in `players`."""
        c = self.columns
        first, end = c.first_side[index : index + 2].tolist()
        teams = (
            c.player[start:stop].tolist() for start, stop in pairwise(c.first_entry[first : end + 1].tolist())
        )
        return Result(
            self.day(index), list(map(Side, teams, c.place[first:end].tolist())), int(c.length[index])
        )

    def day(self, index: int) -> date:
        return date.fromordinal(self.columns.day[index])

    def count_before(self, day: date) -> int:
        return int(np.searchsorted(self.columns.day, day.toordinal()))

    def until(self, day: date) -> "Archive[Key]":
        """The results up to and including `day`."""
        return self.first(int(np.searchsorted(self.columns.day, day.toordinal(), "right")))

    def first(self, count: int) -> "Archive[Key]":
        c = self.columns
        sides = c.first_side[count]
        entries = c.first_entry[sides]
        per_result = c.day[:count], c.month[:count], c.length[:count], c.first_side[: count + 1]
        columns = Columns(*per_result, c.place[:sides], c.first_entry[: sides + 1], c.player[:entries])
        return Archive(self.players, columns, self.rows[:entries])

    def wins(self) -> NDArray[np.intp]:
        """For each player, the results in which their side alone came first."""
        c = self.columns
        starts, sides = c.first_side[:-1], np.diff(c.first_side)
        first = c.place == np.repeat(np.minimum.reduceat(c.place, starts), sides)
        won = first & np.repeat(np.add.reduceat(first, starts) == 1, sides)
        return np.bincount(c.player[np.repeat(won, np.diff(c.first_entry))], minlength=len(self.players))

"""A ladder's results as arrays, in the order in which they are rated."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .lineups import MAX_LENGTH, MAX_SIDES, ResultError
from .live import month_of
from .results import Side

Key = TypeVar("Key", bound=Hashable)
Integers = NDArray[np.int32]
Floats = NDArray[np.float64]
EPOCH = date(1970, 1, 1)


@dataclass(frozen=True)
class Result(Generic[Key]):
    day: date
    sides: Sequence[Side[Key]]
    length: int = 1


class Columns(NamedTuple):
    """An entry is one player in one result. Result r has the sides from first_side[r] up to
    first_side[r + 1], and side s the entries from first_entry[s] up to first_entry[s + 1]."""

    day: Integers
    month: Integers
    length: Integers
    first_side: Integers
    place: Floats
    first_entry: Integers
    player: Integers


class BadResult(ResultError):
    """`row` is the position, in the input, of an entry that is at fault, and `column` the part of it."""

    def __init__(self, problem: str, row: int, column: str) -> None:
        super().__init__(problem)
        self.row, self.column = row, column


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
                    flat += (
                        number,
                        day,
                        result.length,
                        index,
                        side.place,
                        numbers.setdefault(key, len(numbers)),
                    )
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
        result, day, length, side, place, player = map(np.asarray, (result, day, length, side, place, player))
        rows = np.lexsort((side, result, day))

        def refuse(wrong: NDArray[np.bool_], problem: str, column: str) -> None:
            if wrong.any():
                raise BadResult(problem, int(rows[wrong].min()), column)

        day, length, place, player = day[rows], length[rows], np.asarray(place[rows], float), player[rows]
        new_result = _changes(result[rows]) | _changes(day)
        new_side = new_result | _changes(side[rows])
        first_side = np.flatnonzero(np.append(new_result[new_side], True))
        number, sides = np.cumsum(new_result) - 1, np.diff(first_side)
        refuse(~((day >= 1) & (day <= date.max.toordinal())), "This is not a date.", "date")
        refuse(~((player >= 0) & (player < len(players))), "This player is not in the list.", "player")
        refuse(~np.isfinite(place), "A place must be a number.", "place")
        refuse(
            ((sides < 2) | (sides > MAX_SIDES))[number], f"A result needs 2 to {MAX_SIDES} sides.", "result"
        )
        whole = (length >= 0) & (length <= MAX_LENGTH) & (length == np.floor(length))
        refuse(~whole, f"A length must be a whole number from 0 to {MAX_LENGTH}.", "length")
        refuse(_changes(length) & ~new_result, "The rows of one result must have one length.", "length")
        refuse(_changes(place) & ~new_side, "Teammates must share a place.", "place")
        refuse(_repeats(number * len(players) + player), "A player can't be in a result twice.", "player")

        def small(values: NDArray[Any]) -> Integers:
            return values.astype(np.int32, copy=False)

        day = small(day[new_result])
        new_day = _changes(day)
        months = np.array([month_of(date.fromordinal(each)) for each in day[new_day].tolist()], np.int32)
        month = months[np.cumsum(new_day) - 1]
        first_entry = np.flatnonzero(np.append(new_side, True))
        per_result = day, small(month), small(length[new_result]), small(first_side)
        return Archive(
            players, Columns(*per_result, place[new_side], small(first_entry), small(player)), rows
        )

    def __len__(self) -> int:
        return len(self.columns.day)

    def __getitem__(self, index: int) -> Result[Key]:
        index, c = range(len(self))[index], self.columns
        sides = [
            Side(
                [self.players[p] for p in c.player[c.first_entry[s] : c.first_entry[s + 1]]],
                float(c.place[s]),
            )
            for s in range(c.first_side[index], c.first_side[index + 1])
        ]
        return Result(self.day(index), sides, int(c.length[index]))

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

    def entry_days(self) -> Integers:
        return np.repeat(self.columns.day, np.diff(self.columns.first_entry[self.columns.first_side]))

    def wins(self) -> NDArray[np.intp]:
        """For each player, the results in which their side alone came first."""
        c = self.columns
        starts, sides = c.first_side[:-1], np.diff(c.first_side)
        first = c.place == np.repeat(np.minimum.reduceat(c.place, starts), sides)
        won = first & np.repeat(np.add.reduceat(first, starts) == 1, sides)
        return np.bincount(c.player[np.repeat(won, np.diff(c.first_entry))], minlength=len(self.players))


def _changes(values: NDArray[Any]) -> NDArray[np.bool_]:
    changes = np.ones(len(values), bool)
    changes[1:] = values[1:] != values[:-1]
    return changes


def _repeats(values: NDArray[Any]) -> NDArray[np.bool_]:
    order = np.argsort(values, kind="stable")
    repeats = np.zeros(len(values), bool)
    repeats[order] = ~_changes(values[order])
    return repeats

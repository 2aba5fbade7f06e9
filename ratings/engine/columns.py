"""The arrays that a rating loop reads, and the checks that entries pass on their way into them."""

from datetime import date
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .lineups import MAX_LENGTH, MAX_SIDES, ResultError
from .live import month_of

Integers = NDArray[np.int32]
Floats = NDArray[np.float64]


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
    """`row` is the position, in the input, of an entry that is at fault, and `column` the part of it.

    `rows` has every entry that is known to share the fault.
    """

    def __init__(self, problem: str, rows: int | NDArray[np.intp], column: str) -> None:
        super().__init__(problem)
        self.rows, self.column = np.sort(rows, axis=None), column
        self.row = int(self.rows[0])


def arranged(players: int, *entries: NDArray[Any]) -> tuple[Columns, NDArray[np.intp]]:
    """The columns of `Archive.of_entries` in the order of rating, and each entry's position in the input."""
    result, day, length, side, place, player = entries
    rows = np.lexsort((side, result, day))

    def refuse(wrong: NDArray[np.bool_], problem: str, column: str) -> None:
        if wrong.any():
            raise BadResult(problem, rows[wrong], column)

    day, length, place, player = day[rows], length[rows], np.asarray(place[rows], float), player[rows]
    new_result = _changes(result[rows]) | _changes(day)
    new_side = new_result | _changes(side[rows])
    first_side = np.flatnonzero(np.append(new_result[new_side], True))
    number, sides = np.cumsum(new_result) - 1, np.diff(first_side)
    refuse(~((day >= 1) & (day <= date.max.toordinal())), "This is not a date.", "date")
    refuse(~((player >= 0) & (player < players)), "This player is not in the list.", "player")
    refuse(~np.isfinite(place), "A place must be a number.", "place")
    refuse(((sides < 2) | (sides > MAX_SIDES))[number], f"A result needs 2 to {MAX_SIDES} sides.", "result")
    whole = (length >= 0) & (length <= MAX_LENGTH) & (length == np.floor(length))
    refuse(~whole, f"A length must be a whole number from 0 to {MAX_LENGTH}.", "length")
    refuse(_changes(length) & ~new_result, "The rows of one result must have one length.", "length")
    refuse(_changes(place) & ~new_side, "Teammates must share a place.", "place")
    refuse(_repeats(number * players + player), "A player can't be in a result twice.", "player")

    def small(values: NDArray[Any]) -> Integers:
        return values.astype(np.int32, copy=False)

    day = small(day[new_result])
    new_day = _changes(day)
    months = np.array([month_of(date.fromordinal(each)) for each in day[new_day].tolist()], np.int32)
    month = months[np.cumsum(new_day) - 1]
    first_entry = np.flatnonzero(np.append(new_side, True))
    per_result = day, small(month), small(length[new_result]), small(first_side)
    return Columns(*per_result, place[new_side], small(first_entry), small(player)), rows


def _changes(values: NDArray[Any]) -> NDArray[np.bool_]:
    changes = np.ones(len(values), bool)
    changes[1:] = values[1:] != values[:-1]
    return changes


def _repeats(values: NDArray[Any]) -> NDArray[np.bool_]:
    order = np.argsort(values, kind="stable")
    repeats = np.zeros(len(values), bool)
    repeats[order] = ~_changes(values[order])
    return repeats

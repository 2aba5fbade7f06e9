"""From each layout's columns to entries: one player in one result."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .columns import Column, Mask
from .dates import read_dates
from .layouts import PLACES, SCORES, TWO_SCORES, WINNER_AND_LOSER, Layout
from .numbers import missing, read_numbers
from .roster import Roster, name_key

DAY = 86_400
OUTCOMES = {
    WINNER_AND_LOSER: ("winner", "loser"),
    TWO_SCORES: ("score1", "score2"),
    PLACES: ("place",),
    SCORES: ("score",),
}


class Entries(NamedTuple):
    """`line` indexes the table's rows, and `result` is the line on which the entry's result begins."""

    line: NDArray[Any]
    result: NDArray[Any]
    side: NDArray[Any]
    place: NDArray[Any]
    points: NDArray[Any]
    player: NDArray[Any]


class Table:
    """The rows that have an outcome, by role."""

    def __init__(
        self, layout: Layout, roles: dict[str, list[Column]], separator: str, order: str | None
    ) -> None:
        self.layout, self.separator, self.roster = layout, separator, Roster()
        outcomes = [column for role in OUTCOMES[layout] for column in roles[role]]
        waiting = np.logical_and.reduce([column.where(missing) for column in outcomes])
        self.skipped, self.roles = 0, roles
        if waiting.any():
            filled = np.logical_or.reduce([c.where(bool) for columns in roles.values() for c in columns])
            self.skipped = int((waiting & filled).sum())
            self.roles = {role: [c.only(~waiting) for c in columns] for role, columns in roles.items()}
        self.rows = self.roles["date"][0].rows
        self.seconds = read_dates(self.roles["date"][0], order)
        self.days = (self.seconds // DAY).astype(np.int32)
        if "result" in roles and self.skipped:
            self._refuse_half_finished(roles, waiting)

    def numbers(self, *roles: str) -> list[NDArray[np.float64]]:
        present = [role for role in roles if role in self.roles]
        read = read_numbers([self.roles[role][0] for role in present], self.separator)
        return [read[present.index(r)] if r in present else np.full(len(self.rows), np.nan) for r in roles]

    def entries(self) -> Entries:
        return self._row_per_player() if "result" in self.roles else self._row_per_result()

    def _row_per_result(self) -> Entries:
        if self.layout == WINNER_AND_LOSER:
            sides, points = ("winner", "loser"), self.numbers("winner_points", "loser_points")
            places = [np.full(len(self.rows), place) for place in (1.0, 2.0)]
        else:
            sides, points = ("player1", "player2"), self.numbers("score1", "score2")
            places = [-score for score in points]
            for role, score in zip(OUTCOMES[TWO_SCORES], points, strict=True):
                if np.isnan(score).any():
                    self.roles[role][0].refuse(
                        np.isnan(score), "One side has a score and the other has none."
                    )
        parts = []
        for side, role in enumerate(sides):
            line, player = self.roster.seat(self.roles[role])
            parts.append(
                (
                    line,
                    line,
                    np.full(len(line), side, np.int8),
                    places[side][line],
                    points[side][line],
                    player,
                )
            )
        return Entries(*map(np.concatenate, zip(*parts, strict=True)))

    def _row_per_player(self) -> Entries:
        [ids] = self.roles["result"]
        if (unnamed := ids.where(lambda text: not text)).any():
            ids.refuse(unnamed, "The result that this row belongs to is missing.")
        # Clubs number their tables afresh each night, so a result is a name on a day.
        result = _first_with_same(_alike(ids) << 32 | self.days - self.days.min(initial=0))
        side = np.arange(len(result), dtype=np.int32)
        if "team" in self.roles:
            [teams] = self.roles["team"]
            side = np.where(teams.where(bool), _first_with_same(_alike(teams) << 32 | result), side)
        [points] = self.numbers("score")
        [place] = self.numbers("place") if self.layout == PLACES else [-points]
        line, player = self.roster.seat(self.roles["player"])
        return Entries(line, result[line], side[line], place[line], points[line], player)

    def _refuse_half_finished(self, roles: dict[str, list[Column]], waiting: Mask) -> None:
        """Leaving one player out of a finished result would change everyone's rating unnoticed."""
        key = _alike(roles["result"][0]) << 32 | _alike(roles["date"][0])
        if (wrong := waiting & np.isin(key, key[~waiting]) & roles["result"][0].where(bool)).any():
            [outcome] = roles[OUTCOMES[self.layout][0]]
            outcome.refuse(wrong, "This is missing, but others in the same result have theirs.")


def _first_with_same(keys: NDArray[np.int64]) -> NDArray[np.int32]:
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    return first.astype(np.int32)[group]


def _alike(column: Column) -> NDArray[np.int64]:
    """A number for each cell, the same for those that differ only in case or spacing."""
    numbers: dict[str, int] = {}
    keys = (text if text.isascii() and text.isdigit() else name_key(text) for text in column.texts)
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)[column.codes]

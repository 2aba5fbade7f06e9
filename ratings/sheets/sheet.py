"""A results file, read."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from math import isnan
from typing import NamedTuple

from ratings.engine import Side
from ratings.engine.archive import Archive
from ratings.engine.columns import Floats, Integers


class SheetResult(NamedTuple):
    """Places count from 1. `points` has an item for each side, None where the file gives none."""

    row: int
    when: datetime
    length: int
    sides: list[Side[str]]
    points: list[float | None]


@dataclass(frozen=True)
class Sheet:
    """`columns` gives the headers read for each role, and `skipped` counts the rows with no outcome yet."""

    archive: Archive[str]
    layout: str
    headers: list[str]
    columns: dict[str, list[str]]
    skipped: int
    _rows: Integers
    _seconds: Floats
    _points: Floats

    def __len__(self) -> int:
        return len(self.archive)

    def __iter__(self) -> Iterator[SheetResult]:
        """The results in the order in which they are rated: by time, then by row."""
        c, epoch = self.archive.columns, datetime(1970, 1, 1, tzinfo=UTC)
        names = [self.archive.players[player] for player in c.player.tolist()]
        first_entry, places, points = c.first_entry.tolist(), c.place.tolist(), self._points.tolist()
        for row, seconds, length, (first, end) in zip(
            self._rows.tolist(),
            self._seconds.tolist(),
            c.length.tolist(),
            pairwise(c.first_side.tolist()),
            strict=True,
        ):
            order = sorted(places[first:end])
            sides = [
                Side(names[first_entry[side] : first_entry[side + 1]], order.index(places[side]) + 1)
                for side in range(first, end)
            ]
            scored = [None if isnan(value) else value for value in points[first:end]]
            yield SheetResult(row, epoch + timedelta(seconds=seconds), length, sides, scored)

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

from .errors import Fault, Note, rows_named
from .outcomes import BYES, UNPLAYED, WALKOVERS

UNRATED = {UNPLAYED: "with no outcome yet", BYES: "with a bye", WALKOVERS: "with a walkover"}


class SheetResult(NamedTuple):
    """Places count from 1. `points` has an item for each side, None where the file gives none."""

    row: int
    when: datetime
    length: int
    sides: list[Side[str]]
    points: list[float | None]


@dataclass(frozen=True)
class Sheet:
    """`columns` gives the headers read for each role.

    `unrated` has the rows that were skipped as "unplayed", "bye" or "walkover", `faults` has the bad rows
    that were left out, and `notes` what the reader decided that its user should know.
    """

    archive: Archive[str]
    layout: str
    headers: list[str]
    columns: dict[str, list[str]]
    unrated: dict[str, list[int]]
    faults: list[Fault]
    notes: list[Note]
    _rows: Integers
    _seconds: Floats
    _points: Floats

    @property
    def skipped(self) -> int:
        return sum(map(len, self.unrated.values()))

    @property
    def dated(self) -> bool:
        return "date" in self.columns

    @property
    def remarks(self) -> list[Note]:
        """What was skipped, and then the notes."""
        skipped = [
            Note(f"Skipped {len(rows):,} row{'s' * (len(rows) != 1)} {UNRATED[reason]}: {rows_named(rows)}.")
            for reason, rows in self.unrated.items()
        ]
        return skipped + self.notes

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

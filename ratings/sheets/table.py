"""One pass over a file's columns, which gives its results or raises BadRows at the first failed check."""

from collections.abc import Collection
from datetime import UTC, date, datetime, tzinfo
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratings.engine.archive import EPOCH, Archive
from ratings.engine.columns import BadResult

from .chronology import DAY, newest_first, refuse_future, strays
from .columns import Roles
from .dates import read_dates
from .entries import Entries, entries_of
from .errors import MAX_BAD_ROWS, BadRows, Fault, Note, rows_named
from .grouping import results_of
from .layouts import Header
from .numbers import read_lengths
from .outcomes import Played
from .roster import Roster
from .sheet import Sheet


class Reading(NamedTuple):
    """What the file's format and its reader's caller say about its cells."""

    separator: str
    epoch: date
    date_order: str | None
    day: date | None
    zone: tzinfo
    team_separator: str | None
    known_names: Collection[str]
    max_entries: int


def read_table(header: Header, roles: Roles, reading: Reading, faults: list[Fault]) -> Sheet:
    layout, notes = header.layout, list(header.notes)
    played = Played(layout, roles, reading.separator)
    roles = played.roles
    rows = roles[layout.sides[0]][0].rows
    seconds = _seconds(roles, len(rows), reading, notes)
    days = (seconds // DAY).astype(np.int32)
    names = [column for role in layout.sides for column in roles[role]]
    roster = Roster(
        names,
        lambda: results_of(roles, days) if "result" in roles else rows,
        reading.team_separator,
        reading.known_names,
        reading.max_entries,
    )
    entries = entries_of(played, roster, days)
    length, skipped = _lengths(played, entries, notes), played.skipped
    if odd := played.doubtful():
        notes.append(Note(f"Rated as played, though a remark may mean a walkover: {rows_named(odd)}."))
    del played
    turn, lines = np.empty(len(rows), np.int32), np.arange(len(rows))
    if newest_first(seconds, notes):
        lines = lines[::-1]
    turn[lines[np.argsort(seconds[lines], kind="stable")]] = np.arange(len(turn))
    result = entries.result
    day = days[result] + EPOCH.toordinal()
    try:
        archive = Archive.of_entries(
            roster.names(), turn[result], day, length, entries.side, entries.place, entries.player
        )
    except BadResult as error:
        raise BadRows(_faults(error, header, entries, rows)) from None
    of_side = archive.rows[archive.columns.first_entry[:-1]]
    of_result = result[of_side[archive.columns.first_side[:-1]]]
    return Sheet(
        archive,
        layout.name,
        [cell for cell in header.cells if cell],
        {role: [header.cells[at] for at in own] for role, own in header.roles.items()},
        {reason: sorted(own) for reason, own in skipped.items()},
        sorted(faults),
        notes + roster.teams.notes,
        rows[of_result],
        seconds[of_result],
        entries.points[of_side],
    )


def _seconds(roles: Roles, count: int, reading: Reading, notes: list[Note]) -> NDArray[np.float64]:
    if "date" not in roles:
        notes.append(Note("The file has no dates, so its results are rated in row order, with no idle time."))
        return np.full(count, float(((reading.day or datetime.now(UTC).date()) - EPOCH).days * DAY))
    [dates] = roles["date"]
    seconds = read_dates(dates, reading.date_order, reading.epoch, reading.zone)
    refuse_future(dates, seconds)
    if odd := dates.rows[strays(seconds)].tolist():
        notes.append(Note(f"Check the year in {rows_named(odd)}: it is far from the dates above and below."))
    return seconds


def _lengths(played: Played, entries: Entries, notes: list[Note]) -> NDArray[Any]:
    """A row without a length takes that of another in its result, or else 1."""
    if "length" not in played.roles:
        return np.ones(len(entries.line), np.int16)
    [column] = played.roles["length"]
    lengths: NDArray[np.float64] = read_lengths(column, played.separator)[entries.line]
    if (none := np.isnan(lengths)).any():
        of_result = np.full(len(column.rows), np.nan)
        of_result[entries.result[~none]] = lengths[~none]
        lengths[none] = of_result[entries.result[none]]
        if rows := np.unique(column.rows[entries.result[np.isnan(lengths)]]).tolist():
            notes.append(Note(f"There is no length in {rows_named(rows)}, so 1 is taken."))
        lengths[np.isnan(lengths)] = 1
    return lengths


def _faults(error: BadResult, header: Header, entries: Entries, rows: NDArray[np.int32]) -> list[Fault]:
    role = "score" if error.column == "place" and "place" not in header.roles else error.column
    faults = []
    for entry in error.rows[: 2 * MAX_BAD_ROWS + 2].tolist():
        own = role if role in header.roles else header.layout.sides[entries.side[entry]]
        faults.append(Fault(int(rows[entries.line[entry]]), header.cells[header.roles[own][0]], str(error)))
    return faults

"""Reading a results file into an archive."""

from collections.abc import Collection
from datetime import UTC, date, tzinfo
from os import PathLike
from pathlib import Path

import numpy as np

from .columns import Roles, only, read_columns
from .dates import YEARS
from .errors import MAX_BAD_ROWS, BadRows, Fault, Note, SheetError, quoted
from .grids import grids
from .grouping import results_of
from .header import Recall, find_header
from .roles import Choices, checked
from .sheet import Sheet
from .table import Reading, read_table
from .text import CODE_PAGES
from .tidying import tidied

MAX_BYTES = 200_000_000
MAX_ROWS = 10_000_000
MAX_ENTRIES = 40_000_000


def read_results(
    source: bytes | str | PathLike[str],
    *,
    columns: Choices | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    team_separator: str | None = None,
    day: date | str | None = None,
    skip_bad_rows: bool = False,
    zone: tzinfo = UTC,
    known_names: Collection[str] = (),
    recall: Recall = lambda headers: {},
    max_bytes: int = MAX_BYTES,
    max_entries: int = MAX_ENTRIES,
) -> Sheet:
    """Reads CSV, TSV, Markdown or XLSX from a file's bytes or its path, or raises SheetError.

    `columns` maps roles to headers or their numbers, as in {"winner": ["WO", "WD"]}. `date_order` is
    "day-first", "month-first" or "year-first", `sheet` the name of one of a workbook's sheets,
    `team_separator` a text or "none", and `day` the date of a file that has none.

    A club's ladder adds the `zone` whose clock a time with an offset is read on, its members' `known_names`,
    and a way to `recall` how it matched these headers before.
    """
    chosen = checked(columns or {})
    grid, header = find_header(grids(_load(source, max_bytes), encoding, sheet, max_bytes), chosen, recall)
    try:
        day = date.fromisoformat(day) if isinstance(day, str) else day
    except ValueError:
        raise SheetError(f"{quoted(str(day))} is not a date such as 2025-12-31.", option="day") from None
    if day and day.year not in YEARS:
        raise SheetError(f"{day} is not a date from the years {YEARS[0]} to {YEARS[-1]}.", option="day")
    reading = Reading(
        grid.separator, grid.epoch, date_order, day, zone, team_separator, known_names, max_entries
    )
    if not encoding and grid.encoding in CODE_PAGES:
        header.notes.append(Note(f"The text was read as {grid.encoding}: check the names.", "encoding"))
    faults: list[Fault] = []
    try:
        max_rows = min(MAX_ROWS, max_entries // len(header.layout.sides))
        roles = tidied(header.layout, read_columns(grid, header, max_rows, faults), header.notes)
        del grid  # At a million results, each stage's input is a few hundred megabytes.
        # Each pass names all the rows that fail one check, and the next goes on without them.
        while True:
            try:
                read = read_table(header, _without(roles, faults), reading, faults)
                break
            except BadRows as bad:
                faults += bad.faults
                if len(faults) > MAX_BAD_ROWS or not _can_leave_out(roles, faults):
                    raise BadRows(faults, skippable=False) from None
            except SheetError as question:
                # The rows that were left out may hold the answer, so they are mended first.
                if faults and not skip_bad_rows and question.option == "team_separator":
                    break
                raise
        if faults and not (skip_bad_rows and _can_leave_out(roles, faults)):
            raise BadRows(faults, _can_leave_out(roles, faults))
    except SheetError as error:
        error.headers = [cell for cell in header.cells if cell]
        raise
    return read


def _can_leave_out(roles: Roles, faults: list[Fault]) -> bool:
    """With a row per player, a row whose date or result can't be read spoils a result that can't be told."""
    if "result" not in roles:
        return True
    keys = {"", *(roles[role][0].header for role in ("result", "date") if role in roles)}
    return not any(fault.column in keys for fault in faults)


def _without(roles: Roles, faults: list[Fault]) -> Roles:
    if not faults:
        return roles
    bad = np.isin(next(iter(roles.values()))[0].rows, [fault.row for fault in faults])
    if "result" in roles:
        result = results_of(roles)
        bad = np.isin(result, result[bad])
    return only(roles, ~bad)


def _load(source: bytes | str | PathLike[str], limit: int) -> bytes:
    if not isinstance(source, bytes) and Path(source).stat().st_size <= limit:
        with Path(source).open("rb") as file:
            source = file.read(limit + 1)  # A pipe has no size to check beforehand.
    if not isinstance(source, bytes) or len(source) > limit:
        raise SheetError(f"The file is larger than {limit / 1e6:g} MB, the limit.")
    return source

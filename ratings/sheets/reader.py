"""Reading a results file into an archive."""

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from ratings.engine.archive import EPOCH, Archive
from ratings.engine.columns import BadResult

from .columns import find_header, read_columns
from .entries import OUTCOMES, Table
from .errors import SheetError
from .grids import grids
from .layouts import Choices, checked
from .sheet import Sheet

MAX_BYTES = 200_000_000


def read_results(
    source: bytes | str | PathLike[str],
    *,
    columns: Choices | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    max_bytes: int = MAX_BYTES,
) -> Sheet:
    """Reads CSV, TSV or XLSX from a file's bytes or its path, or raises SheetError.

    `columns` maps roles to headers, as in {"winner": ["WO", "WD"]}. `date_order` is "day-first",
    "month-first" or "year-first", and `sheet` the name of one of a workbook's sheets.
    """
    chosen = checked(columns or {})
    grid, header_row, header = find_header(
        grids(_load(source, max_bytes), encoding, sheet, max_bytes), chosen
    )
    separator, roles = grid.separator, read_columns(grid, header_row, header)
    del grid  # At a million results, each stage's input is a few hundred megabytes.
    table = Table(header.layout, roles, separator, date_order)
    line, result, side, place, points, player = table.entries()
    length, names = _lengths(table, line, result), table.roster.names()
    rows, seconds, day = table.rows, table.seconds, table.days[result] + EPOCH.toordinal()
    used = {role: [header.cells[at] for at in positions] for role, positions in header.roles.items()}
    described = header.layout.name, [cell for cell in header.cells if cell], used, table.skipped
    del table, roles
    turn = np.empty(len(rows), np.int32)
    turn[np.argsort(seconds, kind="stable")] = np.arange(len(turn))
    try:
        archive = Archive.of_entries(names, turn[result], day, length, side, place, player)
    except BadResult as error:
        role = OUTCOMES[header.layout][0] if error.column == "place" else error.column
        if role not in used:  # A duel's names are the second and third of its layout's columns.
            role = header.layout.required[1 + side[error.row]]
        raise SheetError(str(error), int(rows[line[error.row]]), used[role][0]) from None
    of_side = archive.rows[archive.columns.first_entry[:-1]]
    of_result = result[of_side[archive.columns.first_side[:-1]]]
    return Sheet(archive, *described, rows[of_result], seconds[of_result], points[of_side])


def _lengths(table: Table, line: Any, result: Any) -> Any:
    """A row without a length takes that of its result's first row, or else 1."""
    if "length" not in table.roles:
        return np.ones(len(line), np.int16)
    [lengths] = table.numbers("length")
    return np.where(np.isnan(lengths[line]), np.nan_to_num(lengths, nan=1)[result], lengths[line])


def _load(source: bytes | str | PathLike[str], limit: int) -> bytes:
    if not isinstance(source, bytes) and Path(source).stat().st_size <= limit:
        with Path(source).open("rb") as file:
            source = file.read(limit + 1)  # A pipe has no size to check beforehand.
    if not isinstance(source, bytes) or len(source) > limit:
        raise SheetError(f"The file is larger than {limit / 1e6:g} MB, the limit.")
    return source

"""Reading a results file into an archive."""

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from ratings.engine.archive import EPOCH, Archive, BadResult

from .columns import find_header, read_columns
from .entries import OUTCOMES, Table
from .errors import SheetError
from .grids import grids
from .layouts import Choices, checked
from .sheet import Sheet

MAX_BYTES = 200_000_000


def read_file(path: str | PathLike[str], **options: Any) -> Sheet:
    """Takes the options of `read_results`."""
    limit = options.get("max_bytes", MAX_BYTES)
    _check_size(Path(path).stat().st_size, limit)
    with Path(path).open("rb") as file:
        return read_results(file.read(limit + 1), **options)


def read_results(
    data: bytes,
    *,
    columns: Choices | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    max_bytes: int = MAX_BYTES,
) -> Sheet:
    """Reads CSV, TSV or XLSX, or raises SheetError.

    `columns` maps roles to headers, as in {"winner": ["WO", "WD"]}. `date_order` is "day-first",
    "month-first" or "year-first", and `sheet` the name of one of a workbook's sheets.
    """
    _check_size(len(data), max_bytes)
    chosen = checked(columns or {})
    grid, header_row, header = find_header(grids(data, encoding, sheet, max_bytes), chosen)
    read = read_columns(grid, header_row, header)
    roles = {role: [read[at] for at in positions] for role, positions in header.roles.items()}
    table = Table(header.layout, roles, grid.separator, date_order)
    line, result, side, place, points, player = table.entries()
    turn = np.empty(len(table.rows), np.int32)
    turn[np.argsort(table.seconds, kind="stable")] = np.arange(len(turn))
    day, length = table.days[result] + EPOCH.toordinal(), _lengths(table, line, result)
    try:
        archive = Archive.of_entries(table.roster.names(), turn[result], day, length, side, place, player)
    except BadResult as error:
        role = OUTCOMES[header.layout][0] if error.column == "place" else error.column
        if role not in roles:  # A duel's names are the second and third of its layout's columns.
            role = header.layout.required[1 + side[error.row]]
        raise SheetError(str(error), int(table.rows[line[error.row]]), roles[role][0].header) from None
    of_side = archive.rows[archive.columns.first_entry[:-1]]
    of_result = result[of_side[archive.columns.first_side[:-1]]]
    used = {role: [column.header for column in found] for role, found in roles.items()}
    described = header.layout.name, [cell for cell in header.cells if cell], used, table.skipped
    return Sheet(archive, *described, table.rows[of_result], table.seconds[of_result], points[of_side])


def _lengths(table: Table, line: Any, result: Any) -> Any:
    """A row without a length takes that of its result's first row, or else 1."""
    [lengths] = table.numbers("length")
    return np.where(np.isnan(lengths[line]), np.nan_to_num(lengths, nan=1)[result], lengths[line])


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise SheetError(f"The file is larger than {limit / 1e6:g} MB, the limit.")

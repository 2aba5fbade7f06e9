"""From a file's bytes to rows of cells."""

import csv
import io
import re
import subprocess
import sys
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from python_calamine import CalamineSheet, CellError

from . import markdown, trial
from .errors import SheetError, quoted
from .text import encoding_of

SEPARATORS = ",;\t|"
# A sheet's XML is about ten times its zipped size.
MAX_UNZIPPED = 15
MAX_UNZIPPED_BYTES = 1_000_000_000
# A sheet that is full of results takes about 30 times its zipped size in memory.
MEMORY, MEMORY_PER_BYTE = 300_000_000, 40
MAX_SECONDS = 30
MAX_COLUMNS = 2000
TABLE_WITHIN = 50_000
# Day 0 of serial dates, and of those in a workbook that began on an old Mac.
EPOCH, MAC_EPOCH = date(1899, 12, 30), date(1904, 1, 1)
WORKBOOK, OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Grid(NamedTuple):
    """One way to read a file: a workbook's sheet, a Markdown table, or text split at one separator."""

    rows: Callable[[], Iterator[Sequence[Any]]]
    sheet: str = ""
    separator: str = ""
    data: bytes = b""
    encoding: str = ""
    above: int = 0
    epoch: date = EPOCH


def grids(data: bytes, encoding: str | None, sheet: str | None, max_bytes: int) -> list[Grid]:
    if not data:
        raise SheetError("The file is empty.")
    if data.startswith(OLD_WORKBOOK):
        raise SheetError("This is an old or password-protected Excel file. Save it as XLSX or CSV.")
    if data.startswith(WORKBOOK):
        return _sheets(data, sheet, min(MAX_UNZIPPED * max_bytes, MAX_UNZIPPED_BYTES))
    encoding = encoding_of(data, encoding)
    if markdown.has_table(data[:TABLE_WITHIN].decode(encoding, "ignore")):
        return _tables(data.decode(encoding), sheet)
    return [Grid(partial(_text_rows, data, encoding, mark), "", mark, data, encoding) for mark in SEPARATORS]


def _tables(text: str, wanted: str | None) -> list[Grid]:
    """A Markdown page's tables stand in for sheets."""
    found = [
        Grid(partial(markdown.rows, text, header, above), f"line {above + 1}", above=above)
        for header, above in markdown.tables(text).items()
    ]
    return [grid for grid in found if grid.sheet == wanted] or found


def _text_rows(data: bytes, encoding: str, separator: str) -> Iterator[list[str]]:
    text = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
    # Strict, or a quote that is never closed would swallow the rows after it.
    return csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)


def _sheet_rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """Cells that are merged down a column all have the value that the first holds."""
    starting: dict[int, list[tuple[int, int]]] = defaultdict(list)
    left = sheet.start[1] if sheet.start else 0
    for (first, column), (last, _) in sheet.merged_cell_ranges:
        starting[first].append((column - left, last))
    merged: dict[int, tuple[int, Any]] = {}
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(rows):
        cells = [str(cell) if type(cell) is CellError else cell for cell in row[:MAX_COLUMNS]]
        if starting:
            merged |= {at: (last, cells[at]) for at, last in starting.get(number, ()) if 0 <= at < len(cells)}
            merged = {at: span for at, span in merged.items() if span[0] >= number}
            for at, (_, value) in merged.items():
                cells[at] = value
        yield cells


def _sheets(data: bytes, wanted: str | None, max_unzipped: int) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            if "xl/workbook.xml" not in package.namelist():
                raise SheetError("This is not a CSV, TSV or XLSX file. Save it as one of those.")
            if sum(part.file_size for part in package.infolist()) > max_unzipped:
                raise SheetError(f"The workbook unpacks to more than {max_unzipped / 1e6:g} MB, the limit.")
            with package.open("xl/workbook.xml") as part:  # The library doesn't say which dates it has.
                epoch = MAC_EPOCH if re.search(rb"date1904=.(1|true)", part.read(100_000)) else EPOCH
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError) as error:
        raise SheetError(f"The workbook can't be read: {error}.") from None
    _try_opening(data, wanted)
    names, sheets = trial.open_sheets(data, wanted)
    if wanted is not None and not sheets:
        raise SheetError(f"There is no sheet {quoted(wanted)}; there are {', '.join(map(quoted, names))}.")
    return [Grid(partial(_sheet_rows, sheet), sheet.name, epoch=epoch) for sheet in sheets if sheet.height]


def _try_opening(data: bytes, wanted: str | None) -> None:
    memory = MEMORY + MEMORY_PER_BYTE * len(data)
    arguments = [str(memory), str(MAX_SECONDS), *([] if wanted is None else [wanted])]
    command = [sys.executable, "-P", trial.__file__, *arguments]
    tried = subprocess.run(command, input=data, capture_output=True, check=False)
    if tried.returncode < 0:
        raise SheetError(
            f"Opening the workbook takes more than {memory / 1e6:,.0f} MB of memory or {MAX_SECONDS} s, the "
            "limit. Clear any value that lies far from the others (Ctrl+End finds it), or save it as CSV."
        )
    if tried.returncode:
        cause = tried.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise SheetError(f"The workbook can't be read: {cause[:200]}.")

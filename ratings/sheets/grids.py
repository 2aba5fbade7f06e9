"""From a file's bytes to rows of cells."""

import csv
import io
import re
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import chardet
from python_calamine import CalamineSheet, CellError

from . import trial
from .errors import SheetError, quoted

# A few names are too little to tell other encodings from these, so the rest must be asked for.
ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    *(f"cp125{n}" for n in range(8)),
]
# Western names fit the Central European code page nearly as well as their own, but not the other way round.
LIKELIER: dict[str | None, float] = {"Windows-1252": 2.5}
SAMPLE = 100_000
SEPARATORS = ",;\t|"
# A sheet's XML is about ten times its zipped size.
MAX_UNZIPPED = 15
MAX_UNZIPPED_BYTES = 1_000_000_000
# A sheet that is full of results takes about 30 times its zipped size in memory.
MEMORY, MEMORY_PER_BYTE = 300_000_000, 40
MAX_SECONDS = 30
MAX_COLUMNS = 2000
WORKBOOK, OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Grid(NamedTuple):
    """One way to read a file: a workbook's sheet, or text split at one separator."""

    rows: Callable[[], Iterator[Sequence[Any]]]
    sheet: str = ""
    separator: str = ""
    data: bytes = b""
    encoding: str = ""


def grids(data: bytes, encoding: str | None, sheet: str | None, max_bytes: int) -> list[Grid]:
    if not data:
        raise SheetError("The file is empty.")
    if data.startswith(OLD_WORKBOOK):
        raise SheetError("This is an old or password-protected Excel file. Save it as XLSX or CSV.")
    if data.startswith(WORKBOOK):
        return _sheets(data, sheet, min(MAX_UNZIPPED * max_bytes, MAX_UNZIPPED_BYTES))
    encoding = encoding or _likeliest_encoding(data)
    if encoding is None:
        raise SheetError("This is not a CSV, TSV or XLSX file.")
    try:
        data.decode(encoding)
    except LookupError:
        raise SheetError(f"{quoted(encoding)} is not a known text encoding.") from None
    except UnicodeError as error:
        raise SheetError(f"The text can't be read: {error}.", option="encoding") from None
    return [Grid(partial(_text_rows, data, encoding, mark), "", mark, data, encoding) for mark in SEPARATORS]


def _likeliest_encoding(data: bytes) -> str | None:
    """Judged by the cells that have accents, which thousands of dates and plain names would drown out."""
    sample = data[:SAMPLE]
    if b"\0" not in sample and not data.isascii() and (accent := re.search(rb"[\x80-\xff]", data)):
        cells = re.findall(rb"[^,;\t\r\n]+", data[max(0, accent.start() - 50) : accent.start() + SAMPLE])
        sample = b" ".join(dict.fromkeys(cell for cell in cells if not cell.isascii()))
    guesses = chardet.detect_all(sample, ignore_threshold=True, include_encodings=ENCODINGS)
    return max(guesses, key=lambda guess: guess["confidence"] * LIKELIER.get(guess["encoding"], 1))[
        "encoding"
    ]


def _text_rows(data: bytes, encoding: str, separator: str) -> Iterator[list[str]]:
    text = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
    # Strict, or a quote that is never closed would swallow the rows after it.
    return csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)


def _sheet_rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    for row in sheet.iter_rows(preserve_errors=True):
        yield [str(cell) if type(cell) is CellError else cell for cell in row[:MAX_COLUMNS]]


def _sheets(data: bytes, wanted: str | None, max_unzipped: int) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            if "xl/workbook.xml" not in package.namelist():
                raise SheetError("This is not a CSV, TSV or XLSX file. Save it as one of those.")
            if sum(part.file_size for part in package.infolist()) > max_unzipped:
                raise SheetError(f"The workbook unpacks to more than {max_unzipped / 1e6:g} MB, the limit.")
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        raise SheetError(f"The workbook can't be read: {error}.") from None
    _try_opening(data, wanted)
    names, sheets = trial.open_sheets(data, wanted)
    if wanted is not None and not sheets:
        raise SheetError(f"There is no sheet {quoted(wanted)}; there are {', '.join(map(quoted, names))}.")
    return [Grid(partial(_sheet_rows, sheet), sheet.name) for sheet in sheets if sheet.height]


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

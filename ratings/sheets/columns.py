"""Finding the header, and reading the columns that matter. Each distinct cell is interpreted only once."""

import csv
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from operator import itemgetter
from typing import Any, NoReturn, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from .bulk import Cells, read_regular
from .errors import HeaderError, SheetError, quoted
from .grids import MAX_COLUMNS, Grid
from .layouts import Header, recognise, resemblance

HEADER_WITHIN = 50
MAX_HEADER = 200
MAX_ROWS = 10_000_000
# Few enough rows to stay in the processor's cache, and below the count that wakes the garbage collector.
BATCH = 256
Value = TypeVar("Value")
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Column:
    """The cell in the file's row `rows[i]` is `texts[codes[i]]`."""

    header: str
    texts: list[str]
    codes: NDArray[np.int32]
    rows: NDArray[np.int32]

    def where(self, test: Callable[[str], bool]) -> Mask:
        return np.fromiter(map(test, self.texts), bool, len(self.texts))[self.codes]

    def only(self, keep: Mask) -> Self:
        codes = self.codes[keep]
        used = np.bincount(codes, minlength=len(self.texts)) > 0
        texts = [self.texts[code] for code in np.flatnonzero(used).tolist()]
        renumbered = (np.cumsum(used, dtype=np.int32) - 1)[codes]
        return replace(self, texts=texts, codes=renumbered, rows=self.rows[keep])

    def split(self, halve: Callable[[str], tuple[str, str]]) -> tuple[Self, Self]:
        firsts, seconds = _numbering(), _numbering()
        halves = ((firsts[first], seconds[second]) for first, second in map(halve, self.texts))
        left, right = np.fromiter(chain.from_iterable(halves), np.int32).reshape(-1, 2)[self.codes].T
        return replace(self, texts=list(firsts), codes=left), replace(self, texts=list(seconds), codes=right)

    def parsed(self, parse: Callable[[str], Value]) -> list[Value]:
        """A value for each of `texts`. `parse` raises ValueError with words to follow the cell's text."""
        values = []
        for code, text in enumerate(self.texts):
            try:
                values.append(parse(text))
            except ValueError as error:
                self.refuse(self.codes == code, f"{quoted(text) if text else 'An empty cell'} {error}.")
        return values

    def refuse(self, wrong: Mask, problem: str) -> NoReturn:
        raise SheetError(problem, int(self.rows[wrong.argmax()]), self.header)


def _numbering() -> dict[Any, int]:
    """Gives each new key the next number."""
    return defaultdict(count().__next__)


def text_of(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def _top(rows: Iterator[Sequence[Any]], count: int) -> Iterator[Sequence[Any]]:
    for _ in range(count):
        try:
            yield next(rows, [])
        except csv.Error:  # A title's quotation marks need not be in order.
            yield []


def find_header(grids: list[Grid], chosen: Mapping[str, list[str]]) -> tuple[Grid, int, Header]:
    """The grid that holds results, and the number of its header's row. Titles may stand above it."""
    found, candidates = [], []
    for grid in grids:
        for number, row in enumerate(_top(grid.rows(), HEADER_WITHIN), 1):
            cells = [text_of(cell).lstrip("\ufeff")[:MAX_HEADER] for cell in row[:MAX_COLUMNS]]
            if any(cells):
                candidates.append(cells)
                with suppress(HeaderError):
                    found.append((grid, number, recognise(cells, chosen)))
                    break
    if len(found) > 1 and found[0][0].sheet:
        names = ", ".join(quoted(grid.sheet) for grid, _, _ in found)
        raise SheetError(f"Several sheets hold results: {names}. Choose one, or join them.", option="sheet")
    if found:
        return found[0]
    if candidates:
        recognise(max(candidates, key=lambda cells: resemblance(cells, chosen)), chosen)
    raise SheetError(f"The file is empty, or has no header in its first {HEADER_WITHIN} rows.")


def read_columns(grid: Grid, header_row: int, header: Header) -> dict[str, list[Column]]:
    """Each role's columns."""
    wanted = {at for columns in header.roles.values() for at in columns}
    width = len(header.cells)
    cells = read_regular(grid, header_row, width, wanted) or _read_by_row(grid, header_row, width, wanted)
    total = len(cells[min(wanted)][1])
    if total > MAX_ROWS:
        raise SheetError(f"The file has more than {MAX_ROWS:,} rows, the limit.")
    rows = np.arange(total, dtype=np.int32) + header_row + 1
    as_text = text_of if grid.sheet else str.strip
    read = {
        at: Column(header.cells[at], list(map(as_text, distinct)), codes, rows)
        for at, (distinct, codes) in cells.items()
    }
    return {role: [read[at] for at in positions] for role, positions in header.roles.items()}


def _read_by_row(grid: Grid, header_row: int, width: int, wanted: set[int]) -> Cells:
    numbering, codes = {at: _numbering() for at in wanted}, {at: array("i") for at in wanted}
    below = grid.rows()
    list(_top(below, header_row))
    for batch in _batches(islice(below, MAX_ROWS + 1), header_row, width):
        for at in wanted:
            codes[at].fromlist(list(map(numbering[at].__getitem__, map(itemgetter(at), batch))))
    return {at: (list(numbering[at]), np.array(codes[at], np.int32)) for at in wanted}


def _batches(rows: Iterator[Sequence[Any]], done: int, width: int) -> Iterator[list[Sequence[Any]]]:
    while True:
        batch: list[Sequence[Any]] = []
        try:
            batch.extend(islice(rows, BATCH))
        except csv.Error as error:
            problem = f"A quotation mark is out of place, or a cell is too long ({error})."
            raise SheetError(problem, done + len(batch) + 1) from None
        if not batch:
            return
        if set(map(len, batch)) != {width}:
            for number, row in enumerate(batch, done + 1):
                if any(map(text_of, row[width:])):
                    problem = (
                        "There are more cells than headers. A cell that holds the separator needs quotes."
                    )
                    raise SheetError(problem, number)
            batch = [[*row, *[""] * (width - len(row))] for row in batch]
        done += len(batch)
        yield batch

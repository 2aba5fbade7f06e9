"""Reading the columns that matter. Each distinct cell is interpreted only once."""

import csv
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import chain, compress, count, islice
from operator import itemgetter
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from .bulk import Cells, read_regular
from .errors import MAX_BAD_ROWS, BadRows, Fault, SheetError, quoted
from .grids import Grid
from .layouts import Header

TOO_WIDE = "There are more cells than headers. A cell that holds the separator needs quotes."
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

    @cached_property
    def folded(self) -> str:
        """All the texts, to look for a word in."""
        return "\n".join(self.texts).casefold()

    def where(self, test: Callable[[str], object], clues: Sequence[str] = ()) -> Mask:
        """Given `clues`, only a cell that holds one can pass, and most columns then need no test at all."""
        if clues and not any(clue in self.folded for clue in clues):
            return np.zeros(len(self.codes), bool)
        passed = np.fromiter(map(test, self.texts), bool, len(self.texts))
        return passed[self.codes] if passed.any() else np.zeros(len(self.codes), bool)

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
        values, problems = [], {}
        for text in self.texts:
            try:
                values.append(parse(text))
            except ValueError as error:
                problems[text] = f"{quoted(text) if text else 'An empty cell'} {error}."
                if len(problems) > MAX_BAD_ROWS:
                    break
        if problems:
            self.refuse(self.where(problems.__contains__), problems.__getitem__)
        return values

    def refuse(self, wrong: Mask, problem: str | Callable[[str], str]) -> None:
        """Raises BadRows if any row is wrong. `problem` may be worded from the cell's text."""
        if wrong.any():
            lines = np.flatnonzero(wrong)[: MAX_BAD_ROWS + 1]
            words = problem if callable(problem) else lambda _: problem
            rows, codes = self.rows[lines].tolist(), self.codes[lines].tolist()
            raise BadRows(
                Fault(row, self.header, words(self.texts[code]))
                for row, code in zip(rows, codes, strict=True)
            )


Roles = dict[str, list[Column]]


def _numbering() -> dict[Any, int]:
    """Gives each new key the next number."""
    return defaultdict(count().__next__)


def text_of(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def top(rows: Iterator[Sequence[Any]], count: int) -> Iterator[Sequence[Any]]:
    for _ in range(count):
        try:
            yield next(rows, [])
        except csv.Error:  # A title's quotation marks need not be in order.
            yield []


def any_of(masks: Iterable[Mask]) -> Mask:
    return reduce(np.logical_or, masks)


def only(roles: Roles, keep: Mask) -> Roles:
    return roles if keep.all() else {role: [c.only(keep) for c in columns] for role, columns in roles.items()}


def read_columns(grid: Grid, header: Header, max_rows: int, faults: list[Fault]) -> Roles:
    """Each role's columns. Rows that don't fit the header are added to `faults` instead."""
    wanted = {at for columns in header.roles.values() for at in columns}
    if cells := read_regular(grid, header.row, len(header.cells), wanted, max_rows):
        rows = np.arange(len(cells[min(wanted)][1]), dtype=np.int32) + header.row + 1
    else:
        cells, rows = _read_by_row(grid, header, wanted, max_rows, faults)
    as_text = text_of if grid.sheet else str.strip
    read = {
        at: Column(header.cells[at], list(map(as_text, distinct)), codes, rows)
        for at, (distinct, codes) in cells.items()
    }
    return {role: [read[at] for at in positions] for role, positions in header.roles.items()}


def _read_by_row(
    grid: Grid, header: Header, wanted: set[int], max_rows: int, faults: list[Fault]
) -> tuple[Cells, NDArray[np.int32]]:
    numbering, codes = {at: _numbering() for at in wanted}, {at: array("i") for at in wanted}
    below, rows = grid.rows(), []
    list(top(below, header.row))
    for numbers, batch in _batches(below, grid.above + header.row, len(header.cells), faults):
        rows.append(numbers)
        for at in wanted:
            codes[at].fromlist(list(map(numbering[at].__getitem__, map(itemgetter(at), batch))))
        if len(codes[at]) > max_rows:
            raise SheetError(f"The file has more than {max_rows:,} rows, the limit.", option="max_entries")
    cells = {at: (list(numbering[at]), np.array(codes[at], np.int32)) for at in wanted}
    return cells, np.concatenate([np.empty(0, np.int32), *rows])


def _batches(
    rows: Iterator[Sequence[Any]], done: int, width: int, faults: list[Fault]
) -> Iterator[tuple[NDArray[np.int32], list[Sequence[Any]]]]:
    """Rows with their numbers. Empty ones are left out: a spreadsheet may write a million."""
    while True:
        batch: list[Sequence[Any]] = []
        try:
            batch.extend(islice(rows, BATCH))
        except csv.Error as error:
            problem = f"A quotation mark is out of place, or a cell is too long ({error})."
            raise SheetError(problem, done + len(batch) + 1) from None
        if not batch:
            return
        numbers = np.arange(done + 1, done + 1 + len(batch), dtype=np.int32)
        done += len(batch)
        if not any(batch):
            continue
        if set(map(len, batch)) != {width} or not all(map(itemgetter(0), batch)):
            spills = [len(row) > width and any(map(text_of, row[width:])) for row in batch]
            faults += [Fault(number, "", TOO_WIDE) for number in numbers[spills].tolist()]
            if len(faults) > MAX_BAD_ROWS:
                raise BadRows(faults)
            keep = [any(row) and not spilt for row, spilt in zip(batch, spills, strict=True)]
            numbers = numbers[keep]
            batch = [[*row, *[""] * (width - len(row))] for row in compress(batch, keep)]
        if batch:
            yield numbers, batch

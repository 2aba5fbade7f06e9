"""Why a file was refused, and what is worth knowing about one that was read."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

# Past this, it is the file that is wrong, and not some of its rows.
MAX_BAD_ROWS = 10_000
LISTED = 20


class Note(NamedTuple):
    """Something that the reader decided. `option` names the argument that would decide it otherwise."""

    text: str
    option: str = ""


class Fault(NamedTuple):
    row: int
    column: str
    problem: str

    def __str__(self) -> str:
        return f"Row {self.row}{f', column {quoted(self.column)}' if self.column else ''}: {self.problem}"


class SheetError(ValueError):
    """`row` counts from 1 as a spreadsheet does, and `column` is a header as the file spells it.

    `option` names the argument of `read_results` that would settle the matter, if one would. `headers` is
    the row that looks most like the header, if the reader got that far.
    """

    def __init__(self, problem: str, row: int | None = None, column: str = "", option: str = "") -> None:
        super().__init__(str(Fault(row, column, problem)) if row else problem)
        self.row, self.column, self.option = row, column, option
        self.headers: list[str] = []


class BadRows(SheetError):
    """`faults` has one for each row, in the file's order. `row` and `column` are the first one's."""

    def __init__(self, faults: Iterable[Fault], skippable: bool = True) -> None:
        self.faults = sorted({fault.row: fault for fault in faults}.values())
        lines, too_many = [str(fault) for fault in self.faults[:LISTED]], len(self.faults) > MAX_BAD_ROWS
        if too_many:
            lines.append(f"More than {MAX_BAD_ROWS:,} rows are bad, which is too many to leave out.")
        elif more := self.faults[LISTED:]:
            lines.append(f"Also bad: {rows_named([fault.row for fault in more])}.")
        super().__init__("\n".join(lines), option="skip_bad_rows" if skippable and not too_many else "")
        self.row, self.column = self.faults[0][:2]


class HeaderError(SheetError):
    """The columns need mapping. `missing` has the roles that the nearest layout lacks."""

    def __init__(self, problem: str, headers: Sequence[str], missing: Sequence[str] = ()) -> None:
        super().__init__(problem, option="columns")
        self.headers, self.missing = [header for header in headers if header], missing


class DateOrderError(SheetError):
    """Nothing in the column says whether its dates put the day or the month first."""


class EncodingError(SheetError):
    """`samples` has some of the file's names as they read in each encoding that it may be in."""

    def __init__(self, samples: Mapping[str, str]) -> None:
        self.problem = "The file doesn't say how its letters are encoded. In which are the names right?"
        lines = [f"  {encoding:<10} {names}" for encoding, names in samples.items()]
        super().__init__("\n".join([self.problem, *lines]), option="encoding")
        self.samples = dict(samples)


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"


def shortened(text: str) -> str:
    """A cell's text, short and without control characters, to show in a message."""
    shown = "".join(character if character.isprintable() else " " for character in text[:40])
    return shown + "…" * (len(text) > 40)


def rows_named(rows: Sequence[int]) -> str:
    more = f" and {len(rows) - LISTED:,} more" * (len(rows) > LISTED)
    return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:LISTED]))}{more}"

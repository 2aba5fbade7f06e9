"""Why a file was refused."""

from collections.abc import Sequence


class SheetError(ValueError):
    """`row` counts from 1 as a spreadsheet does, and `column` is a header as the file spells it.

    `option` names the argument of `read_results` that would settle the matter, if one would.
    """

    def __init__(self, problem: str, row: int | None = None, column: str = "", option: str = "") -> None:
        where = f"Row {row}{f', column {quoted(column)}' if column else ''}: " if row else ""
        super().__init__(where + problem)
        self.row, self.column, self.option = row, column, option


class HeaderError(SheetError):
    """The columns need mapping. `headers` is the row that looks most like the header."""

    def __init__(self, problem: str, headers: Sequence[str]) -> None:
        super().__init__(problem, option="columns")
        self.headers = [header for header in headers if header]


class DateOrderError(SheetError):
    """Nothing in the column says whether its dates put the day or the month first."""


def quoted(text: str) -> str:
    """A cell's text, short and without control characters, to show in a message."""
    shown = "".join(character if character.isprintable() else " " for character in text[:40])
    return f"“{shown}{'…' if len(text) > 40 else ''}”"

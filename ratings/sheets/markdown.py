"""The tables of a Markdown page, among its headings and prose."""

import io
import re
from collections.abc import Iterator
from itertools import chain, pairwise

MAX_TABLES = 50
# The line under a header. Org mode and SQL shells cross it with a plus.
RULE = re.compile(r"(?=.*[|+])(?=.*-)[ \t|+:-]+")
BAR = re.compile(r"(?<!\\)\|")
LINK = re.compile(r"\[([^][]*)\]\([^()]*\)")
# Underscores inside a word are part of a name.
EMPHASIS = re.compile(r"(?<![\w\\])(\*\*|__|[*_`])(?=\S)([^*`]{1,200}?)\1(?!\w)")


def has_table(top: str) -> bool:
    return any("|" in line and RULE.fullmatch(below) for line, below in pairwise(top.splitlines()))


def tables(text: str) -> dict[tuple[str, ...], int]:
    """For each header, the number of lines above its first use. Tables with one header are one table."""
    found: dict[tuple[str, ...], int] = {}
    for above, (header, _) in enumerate(_lines(text)):
        if header and len(found) < MAX_TABLES:
            found.setdefault(header, above)
    return found


def rows(text: str, header: tuple[str, ...], above: int) -> Iterator[list[str]]:
    """A row for each line from the header on, which is empty where the line is not this table's."""
    for number, (under, line) in enumerate(_lines(text)):
        if number >= above:
            yield _cells(line) if under == header and line else []


def _lines(text: str) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each line, or nothing for one that is no row, with the header that it stands under."""
    header: tuple[str, ...] = ()
    within = False
    for line, below in pairwise(chain(map(str.strip, io.StringIO(text, newline=None)), [""])):
        is_row = "|" in line and not RULE.fullmatch(line)
        if is_row and not within and RULE.fullmatch(below):
            header, within = tuple(cell.casefold() for cell in _cells(line)), True
        # A table may go on after an empty line, but prose can hold a bar too.
        within = (within and (is_row or bool(RULE.fullmatch(line)))) or (is_row and line[0] == "|")
        yield header, line if is_row and within else ""


def _cells(line: str) -> list[str]:
    cells = BAR.split(line.removeprefix("|").removesuffix("|"))
    return [re.sub(r"\\([|*_])", r"\1", EMPHASIS.sub(r"\2", LINK.sub(r"\1", cell))).strip() for cell in cells]

"""Finding the sheet that holds results, and its header. Titles may stand above it, or there may be none."""

import re
from collections.abc import Callable, Iterator

from .columns import text_of, top
from .errors import HeaderError, SheetError, quoted
from .grids import MAX_COLUMNS, Grid
from .layouts import A_DATE, Chosen, Header, recognise
from .roles import KNOWN, known_as, plain, told_apart

HEADER_WITHIN = 50
SAMPLE = 20
MAX_HEADER = 200
# Given a header's cells, the columns that were matched by hand in an earlier file like it.
Recall = Callable[[list[str]], Chosen]
Rank = tuple[int, ...]


def find_header(grids: list[Grid], chosen: Chosen, recall: Recall) -> tuple[Grid, Header]:
    found: list[tuple[Grid, Header]] = []
    refusals: list[tuple[Rank, HeaderError]] = []
    for grid in grids:
        undated = []
        for header in _headers(grid, chosen, recall, refusals):
            if "date" in header.roles:
                break
            undated.append(header)
        else:
            if not undated:
                continue
            header = undated[0]
        found.append((grid, header))
    # A summary may have winners and losers too, but seldom dates.
    found = [each for each in found if "date" in each[1].roles] or found
    if len(found) > 1 and found[0][0].sheet:
        names = ", ".join(quoted(grid.sheet) for grid, _ in found)
        raise SheetError(f"Several sheets hold results: {names}. Choose one, or join them.", option="sheet")
    if found:
        return found[0]
    if refusals:
        raise max(refusals, key=lambda refusal: refusal[0])[1]
    raise SheetError(f"The file is empty, or has no header in its first {HEADER_WITHIN} rows.")


def _headers(
    grid: Grid, chosen: Chosen, recall: Recall, refusals: list[tuple[Rank, HeaderError]]
) -> Iterator[Header]:
    read = enumerate(top(grid.rows(), HEADER_WITHIN + SAMPLE), 1)
    texts = (
        (n, [text_of(cell).lstrip("\ufeff")[:MAX_HEADER] for cell in row[:MAX_COLUMNS]]) for n, row in read
    )
    rows = [(number, cells) for number, cells in texts if any(cells)]
    named = {plain(name) for names in chosen.values() for name in names if not name.strip().isdigit()}
    by_number = not named and any(chosen.values())
    began = False
    for index, (number, cells) in enumerate(row for row in rows if row[0] <= HEADER_WITHIN):
        below = [row for _, row in rows[index + 1 : index + 1 + SAMPLE]]
        filled = sum(map(bool, cells))
        known = len({known_as(cell) for cell in cells} & KNOWN | {plain(cell) for cell in cells} & named)
        is_result = filled > 1 and known < 2 and _is_result(cells, below, by_number and not known)
        if by_number and filled < 2:
            continue
        try:
            if not is_result:
                yield _recognised(told_apart(cells), chosen, recall, below)._replace(row=number)
            elif not began:
                yield _headless(cells, chosen, recall, below)._replace(row=number - 1)
        except HeaderError as error:
            # The first of the widest rows is the header, or the first result if there is none.
            refusals.append(((known * (known > 1), min(filled, 3), -index), error))
        began |= is_result or filled > 2


def _recognised(cells: list[str], chosen: Chosen, recall: Recall, below: list[list[str]]) -> Header:
    given = {plain(name) for names in chosen.values() for name in names}
    recalled = {role: names for role, names in recall(cells).items() if given.isdisjoint(map(plain, names))}
    return recognise(cells, {**recalled, **chosen}, below)


def _headless(cells: list[str], chosen: Chosen, recall: Recall, below: list[list[str]]) -> Header:
    """The columns' numbers stand in for their headers."""
    numbers = [str(at + 1) for at in range(max(map(len, [cells, *below])))]
    try:
        return _recognised(numbers, chosen, recall, [cells, *below])
    except HeaderError as error:
        first = ", ".join(f"{at} {quoted(cell)}" for at, cell in enumerate(cells[:12], 1) if cell)
        problem = f"No header was found. Add one, or say by number what the columns hold: {first}."
        raise HeaderError(problem, numbers, error.missing) from None


def _is_result(cells: list[str], below: list[list[str]], may_be_names_alone: bool) -> bool:
    """A header has no figures in the columns where results have them."""
    mine, theirs = _figures(cells), [_figures(row) for row in below]
    if not theirs:
        return bool(mine) or may_be_names_alone
    return any(mine & others for others in theirs) or (may_be_names_alone and not any(theirs))


def _figures(cells: list[str]) -> set[int]:
    return {at for at, cell in enumerate(cells) if A_DATE.search(cell) or re.fullmatch(r"[\d.,]+", cell)}

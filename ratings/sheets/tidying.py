"""What spreadsheets hold besides results: totals, the header over again, and a date written once a night."""

import re
from dataclasses import replace

import numpy as np

from .columns import Column, Mask, Roles, any_of, only
from .errors import Note, quoted, rows_named
from .layouts import Layout

TOTALS = "tota", "sum", "gesamt", "average"
TOTAL = re.compile(r"((grand|sub)[ -]?)?(totals?|totaal|totale|sum|summe|gesamt|average)\b", re.I)
FIGURE = re.compile(r"\d[\d.,]*%?")
DITTO = {"", '"', "''", "”", "〃", "ditto"}


def tidied(layout: Layout, roles: Roles, notes: list[Note]) -> Roles:
    names = [roles[role][0] for role in layout.sides]
    labels = {role: roles[role][0] for role in ("date", "result") if role in roles}
    roles = only(roles, ~_no_results(roles, names, list(labels.values())))
    if (footer := _footer(roles, layout)).any():
        rows = roles[layout.sides[0]][0].rows[footer].tolist()
        notes.append(Note(f"Ignored as a footer, with a figure for a name: {rows_named(rows)}."))
        roles = only(roles, ~footer)
    return roles | {role: [_filled_down(roles[role][0], notes)] for role in labels}


def _no_results(roles: Roles, names: list[Column], labels: list[Column]) -> Mask:
    def is_header(column: Column) -> Mask:
        return column.where(
            lambda text: text.casefold() == column.header.casefold(), [column.header.casefold()]
        )

    left_out = np.logical_and.reduce([is_header(column) for column in names])
    for column in labels:
        left_out |= column.where(TOTAL.match, TOTALS)
    gaps = [~column.where(bool) for column in (*names, *labels) if "" in column.texts]
    if gaps:
        # A team may be called Total, but then it has an opponent and a date.
        left_out |= any_of(gaps) & any_of(
            c.where(lambda text: TOTAL.fullmatch(text.rstrip(":"))) for c in names
        )
        named = any_of(column.where(bool) for column in (*names, *labels))
        after_the_last = ~np.logical_or.accumulate(named[::-1])[::-1]
        left_out |= after_the_last | ~any_of(c.where(bool) for columns in roles.values() for c in columns)
    return left_out  # type: ignore[no-any-return]


def _footer(roles: Roles, layout: Layout) -> Mask:
    """The last rows, if they are undated and alone in having a figure for a name: Matches played, 2."""
    names = [roles[role][0] for role in layout.sides]
    if not any(FIGURE.fullmatch(column.texts[code]) for column in names for code in column.codes[-1:]):
        return np.zeros(len(names[0].codes), bool)
    figures = any_of(column.where(FIGURE.fullmatch) for column in names)
    footer = figures & ~roles["date"][0].where(bool) if "date" in roles else figures
    first = int(figures.argmax())
    return footer & (first > 0 and bool(footer[first:].all()))


def _filled_down(column: Column, notes: list[Note]) -> Column:
    """Where rows repeat the cell above them, an empty one was forgotten, and is left to be named."""
    if DITTO.isdisjoint(column.texts):
        return column
    gaps, codes = column.where(DITTO.__contains__), column.codes
    if ((codes[1:] == codes[:-1]) & ~gaps[1:]).any():
        gaps &= column.where(bool)
    above = np.maximum.accumulate(np.where(gaps, 0, np.arange(len(codes))))
    if len(filled := column.rows[codes[above] != codes]):
        rows = rows_named(filled.tolist())
        notes.append(Note(f"{quoted(column.header)} was taken from the row above in {rows}."))
    return replace(column, codes=codes[above]).only(np.ones(len(codes), bool))

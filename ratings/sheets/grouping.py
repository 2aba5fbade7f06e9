"""With a row per player: which rows make one result, and which one side. A group goes by its first line."""

import numpy as np
from numpy.typing import NDArray

from ratings.folding import name_key

from .columns import Column, Roles

Lines = NDArray[np.int32]


def results_of(roles: Roles, days: Lines | None = None) -> Lines:
    """Clubs number their tables afresh each night, so a result is a name on a day.

    Until the dates have been read as `days`, their cells stand in.
    """
    night = (
        days - days.min(initial=0) if days is not None else _alike(roles["date"][0]) if "date" in roles else 0
    )
    return _first_with_same(_alike(roles["result"][0]) << 32 | night)


def sides_of(roles: Roles, result: Lines) -> Lines:
    alone = np.arange(len(result), dtype=np.int32)
    if "team" not in roles:
        return alone
    [teams] = roles["team"]
    return np.where(teams.where(bool), _first_with_same(_alike(teams) << 32 | result), alone)


def _first_with_same(keys: NDArray[np.int64]) -> Lines:
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    return first.astype(np.int32)[group]


def _alike(column: Column) -> NDArray[np.int64]:
    """A number for each cell, the same for those that differ only in case or spacing."""
    if (
        column.folded.isascii()
        and "".join(column.texts).isdigit()
        and len({*column.texts}) == len(column.texts)
    ):
        return column.codes.astype(np.int64)
    numbers: dict[str, int] = {}
    keys = map(name_key, column.texts)
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)[column.codes]

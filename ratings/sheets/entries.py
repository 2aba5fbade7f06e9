"""From the rows that were played to entries: one player in one result."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .grouping import results_of, sides_of
from .layouts import PLACES
from .numbers import read_numbers
from .outcomes import Duels, Played
from .roster import Roster


class Entries(NamedTuple):
    """`line` indexes the table's rows, and `result` is the line on which the entry's result begins."""

    line: NDArray[Any]
    result: NDArray[Any]
    side: NDArray[Any]
    place: NDArray[Any]
    points: NDArray[Any]
    player: NDArray[Any]


def entries_of(played: Played, roster: Roster, days: NDArray[np.int32]) -> Entries:
    if played.duels:
        return _row_per_result(played, played.duels, roster)
    return _row_per_player(played, roster, days)


def _row_per_result(played: Played, duels: Duels, roster: Roster) -> Entries:
    parts = []
    for side, role in enumerate(played.layout.sides):
        line, player = roster.seat(played.roles[role])
        place = 1.0 + (duels.lead[line] == (1 if side else -1))
        parts.append((line, line, np.full(len(line), side, np.int8), place, duels.points[side][line], player))
    return Entries(*map(np.concatenate, zip(*parts, strict=True)))


def _row_per_player(played: Played, roster: Roster, days: NDArray[np.int32]) -> Entries:
    roles = played.roles
    [ids] = roles["result"]
    ids.refuse(~ids.where(bool), "The result that this row belongs to is missing.")
    result = results_of(roles, days)
    [points] = (
        read_numbers(roles["score"], played.separator) if "score" in roles else [np.full(len(days), np.nan)]
    )
    [place] = read_numbers(roles["place"], played.separator) if played.layout == PLACES else [-points]
    line, player = roster.seat(roles["player"])
    return Entries(line, result[line], sides_of(roles, result)[line], place[line], points[line], player)

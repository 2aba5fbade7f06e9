"""What a file's dates say when taken together: which way it runs, and which of them must be slips."""

import time
from datetime import timedelta

import numpy as np
from numpy.typing import NDArray

from ratings.engine.archive import EPOCH

from .columns import Column, Mask
from .errors import MAX_BAD_ROWS, BadRows, Fault, Note

DAY = 86_400
MONTH, MOST_OF_A_YEAR = 31 * DAY, 300 * DAY
Seconds = NDArray[np.float64]


def newest_first(seconds: Seconds, notes: list[Note]) -> bool:
    """A few late entries don't turn a file round, even of one night. A shuffled one has no direction."""
    if (seconds[1:] < seconds[:-1]).sum() <= 2 * (seconds[1:] > seconds[:-1]).sum():
        return False
    if turned := bool((seconds != seconds[0]).mean() > 1 / 4):
        notes.append(Note("The newest results come first, so each day is read from the bottom up."))
    else:
        notes.append(Note("The older results are taken for late entries, so each day is read from the top."))
    return turned


def refuse_future(dates: Column, seconds: Seconds) -> None:
    """A simulated history may run on past today, but a leap into the future is a slip."""
    tomorrow = time.time() + DAY
    if not (ahead := seconds > tomorrow).any():
        return
    run = np.unique(np.append(seconds[ahead], seconds[~ahead].max(initial=-np.inf)))
    if (leaps := np.diff(run) > MONTH).any():
        lines = np.flatnonzero(seconds > run[leaps.argmax()])[: MAX_BAD_ROWS + 1]
        days = (EPOCH + timedelta(each // DAY) for each in seconds[lines].tolist())
        raise BadRows(
            Fault(row, dates.header, f"{day} is in the future.")
            for row, day in zip(dates.rows[lines].tolist(), days, strict=True)
        )


def strays(seconds: Seconds) -> Mask:
    """Rows that are a year or so from both neighbours, in a file that otherwise goes by date."""
    steps, stray = np.diff(seconds), np.zeros(len(seconds), bool)
    if 0 < (leaps := abs(steps) > MOST_OF_A_YEAR).sum() <= 2 + len(seconds) // 20:
        stray[1:-1] = leaps[:-1] & leaps[1:] & (abs(steps[:-1] + steps[1:]) < 3 * MONTH)
    return stray

"""Forecasts of past results, each made from earlier results only."""

from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from .archive import Archive
from .columns import Floats, Integers
from .lineups import ResultError
from .recalibration import RatingPass
from .scores import Scores, logistic, score_forecasts, tempered
from .settings import DEFAULT, PRESETS, Settings

TEST_SHARE = 0.3
# Recalibrating each month costs months × results, so past this many a month is passed over until the history
# has grown by LONG_GROWTH.
LONG_HISTORY = 50_000
LONG_GROWTH = 1.05


class Forecasts(NamedTuple):
    """A row per pair of sides: the result's index and its number of sides, and for the side that is listed
    first, its calibrated chance of finishing ahead, its score, and the chance by the ratings alone."""

    result: Integers
    sides: Integers
    chance: Floats
    outcome: Floats
    raw: Floats

    def scores(self) -> Scores:
        return score_forecasts(self.chance, self.outcome)

    def scores_by_sides(self) -> dict[int, Scores]:
        return {
            size: score_forecasts(self.chance[self.sides == size], self.outcome[self.sides == size])
            for size in np.unique(self.sides).tolist()
        }


def split(archive: Archive[Any], test_from: date | None = None) -> int:
    """How many results come before those to be scored: by default the first 70%."""
    if not len(archive):
        raise ResultError("There are no results to forecast.")
    if test_from is None:
        return min(len(archive) - 1, round(len(archive) * (1 - TEST_SHARE)))
    if test_from > archive.day(-1):
        raise ResultError(f"There are no results from {test_from} on: the last is on {archive.day(-1)}.")
    return archive.count_before(test_from)


def pairs(archive: Archive[Any], start: int) -> Forecasts:
    """The pairs of sides in the results from `start`, with their chances yet to be filled in."""
    first_side, place = archive.columns.first_side[start:], archive.columns.place
    sizes, side = np.diff(first_side), np.arange(first_side[0], first_side[-1])
    later = np.repeat(first_side[1:], sizes) - side - 1
    mine = np.repeat(side, later)
    theirs = mine + 1 + np.arange(len(mine)) - np.repeat(np.cumsum(later) - later, later)
    result = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes * (sizes - 1) // 2)
    outcome = (1 + np.sign(place[theirs] - place[mine])) / 2
    return Forecasts(start + result, sizes[result], np.zeros(len(mine)), outcome, np.zeros(len(mine)))


def forecast(archive: Archive[Any], settings: Settings = DEFAULT, start: int = 0) -> Forecasts:
    """Forecasts the results from index `start`, each with the confidence learnt from those before it."""
    forecasts = pairs(archive, start)
    begins = list(_recalibrations(archive)) if settings.recalibration else []
    spans = [span for span in pairwise([*begins, len(archive)]) if span[1] > start]
    first = RatingPass(archive, settings, len(archive.rows) * (1 + len(spans)))
    first.learn_confidence()
    logits = np.zeros(len(forecasts.result))
    if settings.recalibration:
        first.keep_priors()
        # The second pass knows each newcomer's future, so it is rerun at each month's start on the results
        # before it, and the month is then rated as it comes.
        second = None
        for begin, end in spans:
            first.advance(begin)
            day = archive.day(begin).replace(day=1).toordinal()
            if second is None or (second.careers["held_for"] != first.calibrated_at(day)).any():
                second = first.second(day)
            if begin < start:
                second.advance(start)
            second.advance(end, logits=logits[np.searchsorted(forecasts.result, np.int32(begin)) :])
        first.advance(len(archive))
    else:
        first.advance(start)
        first.advance(len(archive), logits=logits)
    factors = first.sheets.factors[forecasts.result]
    return forecasts._replace(chance=logistic(factors * logits), raw=logistic(logits))


def _recalibrations(archive: Archive[Any]) -> Iterator[int]:
    last = 0
    for begin in np.flatnonzero(np.diff(archive.columns.month, prepend=0)).tolist():
        if begin <= LONG_HISTORY or begin >= last * LONG_GROWTH:
            yield (last := begin)


def variants(settings: Settings) -> dict[str, Settings]:
    """The settings themselves, the presets, and the settings with one thing changed at a time."""
    return {
        "these settings": settings,
        **{f"{name} preset": preset for name, preset in PRESETS.items()},
        **{
            f"{weights} table weights": settings.changed(table_weights=weights)
            for weights in ("golden", "naive", "fractional")
            if weights != settings.table_weights
        },
        f"{'without' if settings.recalibration else 'with'} recalibration": settings.changed(
            recalibration=not settings.recalibration
        ),
        f"{'without' if settings.season_reset else 'with'} season reset": settings.changed(
            season_reset=not settings.season_reset
        ),
    }


def compare(archive: Archive[Any], settings: Settings, start: int) -> Iterator[tuple[str, Forecasts]]:
    """The forecasts of each of `variants` for the same results, then the raw ones, tempered and plain."""
    duels_only = archive.columns.first_side[-1] == 2 * len(archive)
    made: dict[Settings, Forecasts] = {}
    for name, variant in variants(settings).items():
        same = variant.changed(table_weights=settings.table_weights) if duels_only else variant
        if same not in made:
            made[same] = forecast(archive, same, start)
        yield name, made[same]
    own = made[settings]
    yield "with temperature scaling", own._replace(chance=tempered(own.raw))
    yield "raw forecast", own._replace(chance=own.raw)

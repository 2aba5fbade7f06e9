"""How good a set of forecasts was."""

from typing import NamedTuple

import numpy as np

from .columns import Floats
from .glicko import MAX_LOGIT

BINS = 10
# With fewer pairs, chance alone moves log loss by about 0.02, more than most settings do.
FEW_PAIRS = 500


class Bin(NamedTuple):
    """The favourites with a chance from `low` to `high`: their mean chance and mean score, if any."""

    low: float
    high: float
    pairs: int
    forecast: float | None
    outcome: float | None


class Scores(NamedTuple):
    log_loss: float
    brier: float
    ece: float
    pairs: int
    bins: list[Bin]


def losses(chance: Floats, outcome: Floats) -> Floats:
    return -(outcome * np.log(chance) + (1 - outcome) * np.log1p(-chance))


def score_forecasts(chance: Floats, outcome: Floats) -> Scores:
    """`outcome` is 1, ½ or 0 for the side whose chance is given. There must be at least one."""
    favourite = np.maximum(chance, 1 - chance)
    # An even forecast has no favourite; picking the first side would reward files that list winners first.
    favoured = 0.5 + np.sign(chance - 0.5) * (outcome - 0.5)
    edges = np.arange(BINS, 2 * BINS + 1) / (2 * BINS)
    index = np.searchsorted(edges[1:-1], favourite, "right")
    counts, forecasts, outcomes = (np.bincount(index, x, BINS).tolist() for x in (None, favourite, favoured))
    bins = [
        Bin(low, high, count, forecast / count if count else None, scored / count if count else None)
        for low, high, count, forecast, scored in zip(
            edges[:-1].tolist(), edges[1:].tolist(), counts, forecasts, outcomes, strict=True
        )
    ]
    ece = np.abs(np.subtract(forecasts, outcomes)).sum() / len(chance)
    brier = np.mean((chance - outcome) ** 2)
    return Scores(float(losses(chance, outcome).mean()), float(brier), float(ece), len(chance), bins)


def logit(chance: Floats) -> Floats:
    return np.log(chance) - np.log1p(-chance)


def logistic(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -MAX_LOGIT, MAX_LOGIT))))


def tempered(chance: Floats) -> Floats:
    """Temperature scaling, which pulls confident forecasts towards even."""
    temperature = 1 + 0.12 * np.abs(2 * chance - 1) ** 0.9
    return logistic(logit(chance) / temperature)

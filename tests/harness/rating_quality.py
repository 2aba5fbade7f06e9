"""How well ratings forecast results, and rank players whose true strengths are known."""

from statistics import correlation

import numpy as np

from ratings.engine import PRESETS
from ratings.engine.columns import Floats
from ratings.engine.history import rate_history
from tests.harness.simulated_play import weekly_knockouts


def overrating(chance: Floats, outcome: Floats) -> float:
    """The favourites' mean chance, less their mean score."""
    return float(np.mean(np.sign(chance - 0.5) * (chance - outcome)))


def club_figures(preset: str, clubs: int) -> dict[str, float]:
    figures = []
    for archive, strengths in map(weekly_knockouts, range(clubs)):
        states = rate_history(archive, PRESETS[preset]).states
        pairs = np.array([(state.rating.rating, strengths[name]) for name, state in states.items()])
        figures.append((pairs[:, 0].mean(), correlation(*pairs.argsort(0).argsort(0).T.tolist())))
    mean, order = np.mean(figures, axis=0).tolist()
    return {"mean_rating": round(mean), "rank_correlation": round(order, 2)}

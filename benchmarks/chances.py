"""Whether the chances of winning come true, and how each preset ranks a simulated club."""

from typing import Any

import numpy as np

from ratings.engine import PRESETS
from ratings.engine.archive import Archive
from ratings.engine.columns import Floats
from ratings.engine.forecasts import forecast, split
from ratings.engine.history import rate_history
from ratings.engine.scores import losses
from ratings.sheets import read_results

from .ratings import FOOTBALL
from .simulated_play import new_site, weekly_knockouts

CLUBS = 20


def run() -> dict[str, Any]:
    histories: dict[str, Archive[Any]] = {"simulated new site": new_site(0)[0]}
    histories |= {path.stem: read_results(path).archive for path in sorted(FOOTBALL.parent.glob("*.csv"))}
    return {
        "chances": {name: _chances(archive) for name, archive in histories.items()},
        "weekly knockouts": {preset: club_figures(preset, CLUBS) for preset in ("backgammon", "club")},
    }


def overrating(chance: Floats, outcome: Floats) -> float:
    """The favourites' mean chance, less their mean score."""
    return float(np.mean(np.sign(chance - 0.5) * (chance - outcome)))


def club_figures(preset: str, clubs: int) -> dict[str, float]:
    figures = []
    for archive, strengths in map(weekly_knockouts, range(clubs)):
        states = rate_history(archive, PRESETS[preset]).states
        pairs = np.array([(state.rating.rating, strengths[name]) for name, state in states.items()])
        figures.append((pairs[:, 0].mean(), np.corrcoef(pairs.argsort(0).argsort(0).T)[0, 1]))
    mean, correlation = np.mean(figures, axis=0).tolist()
    return {"mean_rating": round(mean), "rank_correlation": round(correlation, 2)}


def _chances(archive: Archive[Any]) -> dict[str, Any]:
    made = forecast(archive)
    late = made.result >= split(archive)
    figures = {
        name: {
            "overrating": round(overrating(chance, made.outcome), 3),
            "log_loss": round(float(losses(chance, made.outcome).mean()), 4),
            "log_loss_last_30%": round(float(losses(chance, made.outcome)[late].mean()), 4),
        }
        for name, chance in (("raw", made.raw), ("calibrated", made.chance))
    }
    return figures | {"confidence": round(rate_history(archive).confidence.factor, 2)}

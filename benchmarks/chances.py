"""Whether the chances of winning come true, and how each preset ranks a simulated club."""

from typing import Any

from ratings.engine.archive import Archive
from ratings.engine.forecasts import forecast, split
from ratings.engine.history import rate_history
from ratings.engine.scores import losses
from ratings.sheets import read_results
from tests.harness.rating_quality import club_figures, overrating
from tests.harness.simulated_play import new_site

from .ratings import FOOTBALL

CLUBS = 20


def run() -> dict[str, Any]:
    histories: dict[str, Archive[Any]] = {"simulated new site": new_site(0)[0]}
    histories |= {path.stem: read_results(path).archive for path in sorted(FOOTBALL.parent.glob("*.csv"))}
    return {
        "chances": {name: _chances(archive) for name, archive in histories.items()},
        "weekly knockouts": {preset: club_figures(preset, CLUBS) for preset in ("backgammon", "club")},
    }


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

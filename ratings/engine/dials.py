"""The settings that tuning turns, each on a scale where equal steps matter about equally."""

from collections.abc import Callable
from math import exp, log
from typing import Any, NamedTuple

import numpy as np

from .archive import Archive, Floats
from .settings import Settings


class Dial(NamedTuple):
    """`unit` is the value of one step, or None where a step multiplies by e."""

    name: str
    low: float
    high: float
    unit: float | None = None

    def position(self, value: float) -> float:
        value = min(self.high, max(self.low, value))
        return value / self.unit if self.unit else log(value)

    def value(self, position: float) -> float:
        return min(self.high, max(self.low, position * self.unit if self.unit else exp(position)))


def dials_for(archive: Archive[Any], settings: Settings) -> list[Dial]:
    """Those that can make a difference to these results."""
    c = archive.columns
    teams = len(c.player) > len(c.place)
    dials = [
        (Dial("start_rd", 2, 900), True),
        (Dial("start_volatility", 0.0005, 0.45), True),
        (Dial("idle_rate", 0.001, 1000), True),
        (Dial("rd_floor", 1, 300), True),
        (Dial("rd_ceiling", 10, 1000), True),
        (Dial("newcomer_gap", -600, 600, 150), settings.newcomers_follow_pool),
        (Dial("length_power", 0, 1, 0.25), c.length.max() > 1),
        (Dial("carry", 0, 1, 0.25), teams),
        (Dial("handicap", 0, 600, 100), teams),
        (Dial("season_widening", 1, 10, 0.5), settings.season_reset),
        (Dial("season_pull", 0, 0.75, 0.15), settings.season_reset),
    ]
    return [dial for dial, matters in dials if matters]


def turned(
    settings: Settings, dials: list[Dial], positions: Floats, rounded: Callable[[float], float] = float
) -> Settings:
    values = {dial.name: rounded(dial.value(at)) for dial, at in zip(dials, positions.tolist(), strict=True)}
    values["rd_floor"] = min(values["rd_floor"], values["start_rd"])
    values["rd_ceiling"] = max(values["rd_ceiling"], values["start_rd"])
    # The ceiling keeps the defaults' headroom: a low one would pin volatility, a high one let it run away.
    values["volatility_ceiling"] = rounded(min(0.5, values["start_volatility"] * 5 / 3))
    return settings.changed(**values)


def positions_of(settings: Settings, dials: list[Dial]) -> Floats:
    return np.array([dial.position(getattr(settings, dial.name)) for dial in dials])

"""The settings that tuning turns, each on a scale where equal steps matter about equally."""

from collections.abc import Callable
from dataclasses import fields
from math import exp, log
from typing import Any, NamedTuple

import numpy as np

from .archive import Archive
from .columns import Floats
from .settings import DEFAULT, Settings

LIMITS = {setting.name: setting.metadata for setting in fields(Settings)}


class Tunable(NamedTuple):
    """`unit` is the value of one step, or None where a step multiplies by e.

    A `relative` one gives the setting for a starting RD of 350, and moves in proportion with the real one.
    So the first tunable alone goes from a game of skill to a game of luck.
    """

    name: str
    low: float
    high: float
    unit: float | None = None
    relative: bool = False

    def position(self, value: float) -> float:
        value = min(self.high, max(self.low, value))
        return value / self.unit if self.unit else log(value)

    def value(self, position: float) -> float:
        return min(self.high, max(self.low, position * self.unit if self.unit else exp(position)))

    def scale(self, start_rd: float) -> float:
        return start_rd / DEFAULT.start_rd if self.relative else 1


def tunables_for(archive: Archive[Any], settings: Settings) -> list[Tunable]:
    """Those that can make a difference to these results."""
    c = archive.columns
    teams = len(c.player) > len(c.place)
    tunables = [
        (Tunable("start_rd", 2, 900), True),
        (Tunable("start_volatility", 0.001, 1.5, relative=True), True),
        (Tunable("idle_rate", 0.001, 1000), True),
        (Tunable("rd_floor", 5, 350, relative=True), True),
        (Tunable("rd_ceiling", 350, 3500, relative=True), True),
        (Tunable("newcomer_gap", -1500, 1500, 175, relative=True), settings.newcomers_follow_pool),
        (Tunable("length_power", 0, 1, 0.25), c.length.max() > 1),
        (Tunable("carry", 0, 1, 0.25), teams),
        (Tunable("handicap", 0, 600, 100), teams),
        (Tunable("season_widening", 1, 10, 0.5), settings.season_reset),
        (Tunable("season_pull", 0, 0.75, 0.15), settings.season_reset),
    ]
    return [tunable for tunable, matters in tunables if matters]


def turned(
    settings: Settings, tunables: list[Tunable], positions: Floats, rounded: Callable[[float], float] = float
) -> Settings:
    start_rd = tunables[0].value(positions[0])
    values = {
        d.name: d.value(at) * d.scale(start_rd) for d, at in zip(tunables, positions.tolist(), strict=True)
    }
    values["rd_floor"] = min(values["rd_floor"], start_rd)
    values["rd_ceiling"] = max(values["rd_ceiling"], start_rd)
    values = {name: rounded(within_limits(name, value)) for name, value in values.items()}
    # The ceiling keeps the defaults' headroom: a low one would pin volatility, a high one let it run away.
    ceiling = rounded(within_limits("volatility_ceiling", values["start_volatility"] * 5 / 3))
    return settings.changed(**values, volatility_ceiling=ceiling)


def positions_of(settings: Settings, tunables: list[Tunable]) -> Floats:
    return np.array([d.position(getattr(settings, d.name) / d.scale(settings.start_rd)) for d in tunables])


def within_limits(name: str, value: float) -> float:
    return float(min(LIMITS[name]["high"], max(LIMITS[name]["low"], value)))

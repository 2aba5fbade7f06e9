"""A ladder's settings, their limits and the presets."""

from collections.abc import Mapping
from dataclasses import Field, asdict, dataclass, field, fields, replace
from typing import Any, Self


class SettingsError(ValueError):
    """A setting is unknown, of the wrong kind or out of range. `setting` names it."""

    def __init__(self, setting: str, problem: str) -> None:
        super().__init__(f"The setting {setting} {problem}.")
        self.setting = setting


def worded(value: float | str) -> str:
    """A setting's value, as pages and logs give it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else f"{value:g}"


def _setting(default: object, label: str, **limits: object) -> Any:
    return field(default=default, metadata={"label": label, **limits})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The defaults are the `backgammon` preset.

    Each field's metadata holds a `label` and its `low` and `high` or `choices`, enough to build a form.

    >>> Settings.from_dict({"start_rd": 200}) == Settings(start_rd=200)
    True
    """

    start_rating: float = _setting(1500.0, "Starting rating", low=0, high=10_000)
    start_rd: float = _setting(350.0, "Starting RD", low=1, high=1000)
    start_volatility: float = _setting(0.06, "Starting volatility", low=0.0001, high=0.5)
    tau: float = _setting(0.5, "How fast volatility changes (τ)", low=0.05, high=2)
    rd_floor: float = _setting(30.0, "RD floor", low=1, high=1000)
    rd_ceiling: float = _setting(350.0, "RD ceiling", low=1, high=1000)
    volatility_ceiling: float = _setting(0.1, "Volatility ceiling", low=0.0001, high=0.5)
    length_power: float = _setting(0.5, "A result weighs its length to this power", low=0, high=1)
    carry: float = _setting(0.2, "Carry between teammates", low=0, high=1)
    handicap: float = _setting(100.0, "Handicap for the smaller side", low=0, high=1000)
    table_weights: str = _setting("golden", "Table weights", choices=("golden", "naive", "fractional"))
    period: str = _setting("result", "Rating period", choices=("result", "month"))
    idle_growth: bool = _setting(True, "RD grows while idle")
    idle_rate: float = _setting(1.0, "Empty periods per idle week or month", low=0, high=1000)
    recalibration: bool = _setting(True, "Recalibration")
    calibration_games: int = _setting(15, "Matches to calibrate", low=1, high=1000)
    retirement_days: int = _setting(365, "Idle days before a newcomer counts as retired", low=1, high=36_500)
    season_reset: bool = _setting(False, "Season reset each 1 January")
    season_widening: float = _setting(1.45, "Season reset: RD factor", low=1, high=10)
    season_pull: float = _setting(0.12, "Season reset: pull towards the middle", low=0, high=0.75)
    tier_centre: float = _setting(1500.0, "Middle of the tiers", low=0, high=10_000)
    tier_width: float = _setting(175.0, "Spread of the tiers", low=1, high=1000)
    newcomers_follow_pool: bool = _setting(False, "Newcomers start relative to the pool")
    newcomer_gap: float = _setting(0.0, "How far below the pool they start", low=-1000, high=1000)

    def __post_init__(self) -> None:
        for setting in fields(self):
            object.__setattr__(self, setting.name, _checked(setting, getattr(self, setting.name)))
        for lower, upper in (
            ("rd_floor", "rd_ceiling"),
            ("start_rd", "rd_ceiling"),
            ("rd_floor", "start_rd"),
            ("start_volatility", "volatility_ceiling"),
        ):
            if getattr(self, lower) > getattr(self, upper):
                raise SettingsError(lower, f"can't be above {upper}, which is {getattr(self, upper):g}")

    @property
    def monthly(self) -> bool:
        return self.period == "month"

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """Settings that are left out keep their defaults."""
        return cls().changed(**values)

    def changed(self, /, **values: Any) -> Self:
        known = [setting.name for setting in fields(self)]
        for name in values:
            if name not in known:
                raise SettingsError(name, f"does not exist; there are {', '.join(known)}")
        return replace(self, **values)


def _checked(setting: Field[Any], value: Any) -> Any:
    kind: Any = type(setting.default)
    limits = setting.metadata
    if kind is bool:
        valid, wanted = isinstance(value, bool), "true or false"
    elif kind is str:
        valid, wanted = value in limits["choices"], f"one of {', '.join(limits['choices'])}"
    else:
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        valid = is_number and limits["low"] <= value <= limits["high"] and kind(value) == value
        wanted = f"a {'whole ' if kind is int else ''}number from {limits['low']} to {limits['high']}"
    if not valid:
        raise SettingsError(setting.name, f"must be {wanted}, not {value!r}")
    return kind(value)


DEFAULT = Settings()
# A ladder stores only its preset's name, so a released preset's values never change.
PRESETS = {
    "backgammon": DEFAULT,
    "glicko2": Settings(idle_growth=False, recalibration=False),
    "glickod": Settings(period="month", season_reset=True),
    # In backgammon luck is large and skill changes slowly, so among a few people the defaults chase noise.
    "club": Settings(start_rd=150, start_volatility=0.01),
}

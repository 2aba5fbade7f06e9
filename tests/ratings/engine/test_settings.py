import json
from dataclasses import fields
from math import isfinite

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.engine import PRESETS, Settings, SettingsError
from ratings.engine.archive import Archive
from ratings.engine.forecasts import forecast
from ratings.engine.history import rate_history

from .leagues import random_league

LEAGUE = Archive.of(random_league(10))
BACKGAMMON = {
    "start_rating": 1500,
    "start_rd": 350,
    "start_volatility": 0.06,
    "tau": 0.5,
    "rd_floor": 30,
    "rd_ceiling": 350,
    "volatility_ceiling": 0.1,
    "length_power": 0.5,
    "carry": 0.2,
    "handicap": 100,
    "table_weights": "golden",
    "period": "result",
    "idle_growth": True,
    "idle_rate": 1,
    "recalibration": True,
    "calibration_games": 15,
    "retirement_days": 365,
    "season_reset": False,
    "season_widening": 1.45,
    "season_pull": 0.12,
    "tier_centre": 1500,
    "tier_width": 175,
    "newcomers_follow_pool": False,
    "newcomer_gap": 0,
}


def test_the_presets_are_frozen_because_exports_are_audited_against_them():
    assert {name: preset.to_dict() for name, preset in PRESETS.items()} == {
        "backgammon": BACKGAMMON,
        "glicko2": BACKGAMMON | {"idle_growth": False, "recalibration": False},
        "glickod": BACKGAMMON | {"period": "month", "season_reset": True},
        "club": BACKGAMMON | {"start_rd": 150, "start_volatility": 0.01},
    }


@pytest.mark.parametrize("settings", PRESETS.values(), ids=PRESETS)
def test_settings_survive_json(settings):
    assert Settings.from_dict(json.loads(json.dumps(settings.to_dict()))) == settings


@pytest.mark.parametrize("name", [setting.name for setting in fields(Settings)])
@pytest.mark.parametrize("value", [None, "many", float("nan"), float("inf"), -5000, [1]])
def test_every_setting_is_validated(name, value):
    with pytest.raises(SettingsError, match=name):
        Settings.from_dict({name: value})


@pytest.mark.parametrize(
    "values",
    [{"rd_floor": 400}, {"start_rd": 20}, {"start_volatility": 0.2}, {"calibration_games": 1.5}, {"k": 32}],
)
def test_settings_must_exist_and_agree(values):
    with pytest.raises(SettingsError, match=next(iter(values))):
        Settings.from_dict(values)


def extremes(setting):
    limits = setting.metadata
    if "low" in limits:
        return st.sampled_from([limits["low"], setting.default, limits["high"]])
    return st.sampled_from(limits.get("choices", [False, True]))


@given(st.fixed_dictionaries({setting.name: extremes(setting) for setting in fields(Settings)}))
def test_no_valid_settings_give_nan(values):
    for names in ("rd_floor", "start_rd", "rd_ceiling"), ("start_volatility", "volatility_ceiling"):
        values |= zip(names, sorted(values[name] for name in names), strict=True)
    settings = Settings(**values)
    assert all(isfinite(x) for line in rate_history(LEAGUE, settings).standings() for x in line[1:5])
    assert isfinite(forecast(LEAGUE, settings, 240).scores().log_loss)

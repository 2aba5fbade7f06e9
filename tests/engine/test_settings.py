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

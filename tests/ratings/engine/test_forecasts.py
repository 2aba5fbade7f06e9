import random
from dataclasses import replace
from datetime import timedelta
from itertools import combinations
from math import log

import numpy as np
import pytest

from ratings.engine import PRESETS, Settings, Side, newcomer, rating_on, win_chance
from ratings.engine.archive import Archive
from ratings.engine.forecasts import compare, forecast, split
from ratings.engine.history import rate_history
from ratings.engine.scores import score_forecasts, tempered
from ratings.engine.tuning import tune

from .leagues import random_league
from .test_history import apply, every_variant


def shuffled(results, seed=0):
    chance = random.Random(seed)
    places = [chance.sample(range(len(result.sides)), len(result.sides)) for result in results]
    return [
        replace(
            result, sides=[Side(side.players, place) for side, place in zip(result.sides, order, strict=True)]
        )
        for result, order in zip(results, places, strict=True)
    ]


def test_a_raw_forecast_is_the_live_win_chance_after_recalibrating_at_the_months_start(either_path):
    results, settings, expected, month = random_league(5), Settings(), [], None
    for count, result in enumerate(results):
        if month != (month := result.day.replace(day=1)):
            states = rate_history(Archive.of(results[:count]), settings, month).states
        sides = [[rating_on(states.get(p, newcomer()), result.day) for p in s.players] for s in result.sides]
        expected += [win_chance(*pair) for pair in combinations(sides, 2)] if count >= 101 else []
        states |= {player: state for player, (state, _) in apply(states, result, settings).items()}
    assert forecast(Archive.of(results), settings, 101).raw == pytest.approx(expected)


@every_variant
@pytest.mark.parametrize("kept", [40, 131, 222])
def test_later_results_never_change_an_earlier_forecast(settings, kept):
    results = random_league(6)
    original = forecast(Archive.of(results), settings)
    count = (original.result <= kept).sum()
    postponed = [replace(result, day=result.day + timedelta(500)) for result in results[kept + 1 :: 2]]
    for later in shuffled(results[kept:]), results[kept : kept + 1], [results[kept], *postponed]:
        changed = forecast(Archive.of(results[:kept] + later), settings)
        assert changed.chance[:count].tolist() == original.chance[:count].tolist()


@pytest.mark.parametrize("lineups", [[(1, 1)], [(1, 1, 1, 1)]])
def test_on_shuffled_outcomes_no_model_beats_a_coin(lineups):
    results = shuffled(random_league(7, 3000, lineups=lineups, gaps=(0, 1)))
    # Many short careers, in which a model that peeked at newcomers' futures would gain the most.
    archive = Archive.of(
        replace(result, sides=[Side([(n // 40, *side.players)], side.place) for side in result.sides])
        for n, result in enumerate(results)
    )
    start = split(archive)
    compared = dict(compare(archive, Settings(), start))
    assert all(score_forecasts(each.raw, each.outcome).log_loss > log(2) for each in compared.values())
    assert compared["these settings"].scores().log_loss == pytest.approx(log(2), abs=0.002)
    tuned = forecast(archive, tune(archive.first(start)), start).scores()
    assert tuned.log_loss == pytest.approx(log(2), abs=0.002)


@pytest.mark.parametrize(("spread", "low", "high"), [(0.15, 10, 70), (2.5, 300, 900)])
def test_tuning_finds_how_much_skill_matters(spread, low, high):
    archive = Archive.of(random_league(8, 4000, spread, lineups=[(1, 1)], gaps=(0, 1)))
    start = split(archive)
    tuned = tune(archive.first(start))
    assert low < tuned.start_rd < high
    default, fitted = (forecast(archive, each, start).scores().log_loss for each in (Settings(), tuned))
    assert fitted < default


def test_tuning_finds_that_newcomers_are_weaker_and_keeps_the_pool_in_the_middle():
    chance, results = random.Random(1), random_league(11, 3000, lineups=[(1, 1)], gaps=(0, 1))
    for n in range(100, 3000, 5):
        results[n].sides[:] = Side([n % 3], 1), Side([f"guest {n}"], 0 if chance.random() < 0.1 else 2)
    archive = Archive.of(results)
    tuned = tune(archive)
    assert (tuned.newcomers_follow_pool, tuned.newcomer_gap > 100) == (True, True)
    latest = {player for result in results[-300:] for side in result.sides for player in side.players}
    regulars = [
        s.rating for s in rate_history(archive, tuned).standings() if s.name in latest and s.games > 15
    ]
    assert np.mean(regulars) == pytest.approx(1500, abs=100)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("count", [1, 30])
def test_tuning_copes_with_a_short_history(preset, count):
    tuned = tune(Archive.of(random_league(9, count)), PRESETS[preset])
    assert (tuned.period, tuned.season_reset) == (PRESETS[preset].period, PRESETS[preset].season_reset)
    assert tuned.start_rd > 50


def test_scores_by_hand():
    scores = score_forecasts(np.array([0.5, 0.8, 0.18, 0.97]), np.array([1, 1, 1, 0.5]))
    assert scores.log_loss == pytest.approx(-(log(0.5) + log(0.8) + log(0.18) + log(0.97 * 0.03) / 2) / 4)
    assert scores.brier == pytest.approx((0.25 + 0.04 + 0.82**2 + 0.47**2) / 4)
    assert scores.ece == pytest.approx((0 + 2 * 0.31 + 0.47) / 4)
    assert [each.pairs for each in scores.bins] == [1, 0, 0, 0, 0, 0, 2, 0, 0, 1]
    assert scores.bins[6] == pytest.approx((0.8, 0.85, 2, 0.81, 0.5))


def test_temperature_scaling():
    assert tempered(np.array([0.5, 0.9, 0.1])) == pytest.approx([0.5, 0.8809, 0.1191], abs=0.0001)

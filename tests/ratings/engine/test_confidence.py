from math import inf, log, nan

import numpy as np
import pytest

from ratings.engine import (
    PRESETS,
    Confidence,
    Rating,
    ResultError,
    Settings,
    Side,
    State,
    apply_result,
    rate_period,
    rate_result,
    rating_on,
    season_reset,
    tier,
    win_chance,
)
from ratings.engine.archive import Archive
from ratings.engine.forecasts import compare, forecast, split
from ratings.engine.history import rate_history
from ratings.engine.tuning import tune
from ratings.sheets import read_results
from tests.harness.rating_quality import club_figures, overrating
from tests.harness.simulated_play import new_site
from tests.needs import OUTSIDE_DATA, outside_data

from .leagues import random_league
from .test_history import DAY, every_variant


@pytest.mark.parametrize("seed", range(3))
def test_a_new_sites_chances_come_true(seed):
    made = forecast(new_site(seed)[0])
    assert overrating(made.raw, made.outcome) > 0.15
    assert abs(overrating(made.chance, made.outcome)) < 0.025
    assert made.scores().log_loss < log(2)


@outside_data
@pytest.mark.parametrize(("name", "at_most"), [("football", 0.5695), ("nfl", 0.648)])
def test_real_chances_come_true(name, at_most):
    archive = read_results(OUTSIDE_DATA / f"results/{name}.csv").archive
    made = forecast(archive)
    assert abs(overrating(made.chance, made.outcome)) < 0.025
    assert made.scores().log_loss < log(2)
    assert forecast(archive, start=split(archive)).scores().log_loss <= at_most


@every_variant
def test_each_forecast_uses_the_confidence_of_the_history_before_it(settings, either_path):
    archive = Archive.of(random_league(3, 120))
    made = forecast(archive, settings, 20)
    for position in 20, 57, 119:
        confidence = rate_history(archive.first(position), settings).confidence
        length, pair = max(1, archive[position].length), np.searchsorted(made.result, position)
        lengths = np.maximum(1, archive.columns.length[: position + 1])
        logit = (
            confidence.factor * (length / lengths.mean()) ** 0.5 * log(made.raw[pair] / (1 - made.raw[pair]))
        )
        assert made.chance[pair] == pytest.approx(1 / (1 + np.exp(-logit)))


def test_a_long_match_favours_the_favourite_more():
    usual, strong, weak = (
        Confidence(1, 100, lengths=5000, results=1000),
        [Rating(1700, 60)],
        [Rating(1500, 60)],
    )
    short, middling, long = (usual.chance(strong, weak, length) for length in (1, 5, 11))
    assert 0.5 < short < middling < long
    assert middling == pytest.approx(win_chance(strong, weak))
    assert usual.chance(strong, weak, 0) == short
    assert usual.chance(strong, weak, 11, Settings(length_power=0)) == pytest.approx(middling)


def test_only_tuned_settings_are_trusted_from_the_start():
    untuned = [*PRESETS.values(), Settings(start_rd=200)]
    assert {Confidence.at_first(each).factor for each in untuned} == {0.45}
    assert Confidence.at_first(tune(Archive.of(random_league(4)))).factor == 1


def test_a_tuned_ladder_leaves_its_ratings_alone_until_the_results_clearly_differ():
    assert Confidence(0.85, 100, margin=2).factor == 1
    assert Confidence(0.6, 100, margin=2).factor == pytest.approx(0.7)
    assert Confidence(0.85, 100).factor == 0.85


def test_the_comparison_ends_with_the_raw_forecast():
    (_, own), *_, (name, raw) = compare(Archive.of(random_league(5)), Settings(), 100)
    assert (name, raw.chance.tolist()) == ("raw forecast", own.raw.tolist())


def test_the_club_preset_neither_inflates_nor_muddles_a_club_of_knockouts():
    wide, club = (club_figures(preset, 5) for preset in ("backgammon", "club"))
    assert abs(club["mean_rating"] - 1500) < 60 < 120 < wide["mean_rating"] - 1500
    assert club["rank_correlation"] > wide["rank_correlation"] + 0.05


@pytest.mark.parametrize(
    "bad", [Rating(nan), Rating(inf), Rating(rd=nan), Rating(rd=-1), Rating(rd=1e200), Rating(volatility=nan)]
)
def test_a_figure_that_is_no_number_is_refused(bad):
    good = Rating()
    for call in (
        lambda: rate_result([Side([good], 1), Side([good, bad], 2)]),
        lambda: rate_period(bad, []),
        lambda: win_chance([good], [bad]),
        lambda: Confidence.at_first().chance([bad], [good]),
        lambda: rating_on(State(bad), DAY),
        lambda: apply_result([Side([State(bad)], 1), Side([State(good)], 2)], DAY),
    ):
        with pytest.raises(ResultError, match="must be"):
            call()


def test_so_is_a_place_a_length_or_a_bare_rating():
    for call in (
        lambda: rate_result([Side([Rating()], nan), Side([Rating()], 2)]),
        lambda: Confidence.at_first().chance([Rating()], [Rating()], nan),
        lambda: tier(nan),
        lambda: season_reset(Settings(), nan, 60),
    ):
        with pytest.raises(ResultError, match="must be"):
            call()

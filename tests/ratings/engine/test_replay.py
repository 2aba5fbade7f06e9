from pathlib import Path

import pytest

from ratings.engine import PRESETS, newcomer, replay
from ratings.engine.history import rate_history
from ratings.sheets import read_results

LEAGUE = read_results(Path(__file__).with_name("league.csv")).archive.first(400)


def standings(count, position, settings):
    return rate_history(LEAGUE.first(count), settings, LEAGUE.day(position)).states


@pytest.mark.parametrize("positions", [range(400), range(3, 400, 7), [399]], ids=len)
@pytest.mark.parametrize("change", [{"calibration_games": 6}, {"newcomers_follow_pool": True}], ids=str)
@pytest.mark.parametrize("preset", PRESETS)
def test_each_result_starts_from_the_standings_of_the_history_before_it(preset, change, positions):
    settings = PRESETS[preset].changed(retirement_days=40, **change)
    for position, played in zip(positions, replay.replay(LEAGUE, settings, positions), strict=True):
        then = standings(position, position, settings)
        for name, each in played.items():
            assert each.before.rating == pytest.approx(then.get(name, newcomer(settings)).rating, abs=1e-7)


def test_a_result_and_the_recalibration_that_it_caused_lead_to_the_next_standings():
    settings, caused = PRESETS["backgammon"].changed(retirement_days=40), 0
    for position, played in enumerate(replay.replay(LEAGUE, settings, range(400))):
        if any(each.caused for each in played.values()):
            assert any(each.turn for each in played.values())
            then, caused = standings(position + 1, position, settings), caused + 1
            for name, each in played.items():
                assert each.after.rating.rating + each.caused == pytest.approx(
                    then[name].rating.rating, abs=0.5
                )
    assert caused > 10


@pytest.mark.parametrize("budget", [0, 2000, 10**6])
def test_no_ledger_has_a_gap_however_few_recalibrations_are_allowed(budget, monkeypatch):
    monkeypatch.setattr(replay, "BUDGET", budget)
    monkeypatch.setattr(replay, "BUDGET_PER_RESULT", 0)
    settings, ratings, exact = PRESETS["backgammon"].changed(retirement_days=40), {}, 0
    for position, played in enumerate(replay.replay(LEAGUE, settings, range(400))):
        for name, each in played.items():
            reached = ratings.get(name, 1500) + each.earlier
            assert reached == pytest.approx(each.change.before.rating, abs=0.5)
            ratings[name] = reached + each.change.points + each.caused
        then = standings(position, position, settings).get(name, newcomer(settings))
        exact += each.before.rating == pytest.approx(then.rating, abs=1e-7)
    assert (exact == 400) == (budget == 10**6)

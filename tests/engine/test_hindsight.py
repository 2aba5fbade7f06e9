from pathlib import Path

import pytest

from ratings.engine import PRESETS, newcomer
from ratings.engine.hindsight import Hindsight
from ratings.engine.history import rate_history
from ratings.sheets import read_results

LEAGUE = read_results(Path(__file__).with_name("league.csv")).archive.first(400)


@pytest.mark.parametrize("positions", [range(400), range(3, 400, 7), [399]], ids=len)
@pytest.mark.parametrize("change", [{"calibration_games": 6}, {"newcomers_follow_pool": True}], ids=str)
@pytest.mark.parametrize("preset", PRESETS)
def test_each_result_starts_from_the_standings_of_the_history_before_it(preset, change, positions):
    settings = PRESETS[preset].changed(retirement_days=40, **change)
    hindsight = Hindsight(LEAGUE, settings, list(positions))
    for position in positions:
        then = rate_history(LEAGUE.first(position), settings, LEAGUE.day(position)).states
        for name, (before, _, _) in hindsight.play(position).items():
            assert before.rating == pytest.approx(then.get(name, newcomer(settings)).rating, abs=1e-7)


@pytest.mark.parametrize("allowance", [600, 1500])
def test_past_its_allowance_it_recalibrates_less_often_and_ends_in_step(allowance, monkeypatch):
    settings, positions = PRESETS["backgammon"].changed(retirement_days=40), list(range(400))
    every_turn = Hindsight(LEAGUE, settings, positions).turns
    monkeypatch.setattr("ratings.engine.hindsight.ALLOWANCE", allowance)
    monkeypatch.setattr("ratings.engine.hindsight.ALLOWANCE_PER_RESULT", 0)
    hindsight, exact = Hindsight(LEAGUE, settings, positions), set()
    assert hindsight.turns < every_turn
    assert allowance / 2 < sum(hindsight.turns) < allowance + len(LEAGUE)

    for position in positions:
        then = rate_history(LEAGUE.first(position), settings, LEAGUE.day(position)).states
        outcomes = hindsight.play(position).items()
        pairs = [(before, then.get(name, newcomer(settings))) for name, (before, _, _) in outcomes]
        assert all(before.games == wanted.games for before, wanted in pairs)
        if all(before.rating == pytest.approx(wanted.rating, abs=1e-7) for before, wanted in pairs):
            exact.add(position)
    assert {*hindsight.turns, *range(max(every_turn), 400)} <= exact < set(positions)

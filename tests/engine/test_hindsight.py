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

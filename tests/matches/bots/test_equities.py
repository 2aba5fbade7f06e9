"""The adapter, against arithmetic and against GNU Backgammon. Valid input is safe in this process."""

from importlib import import_module

import pytest

from matches.backgammon import Cube, Match, Win
from matches.backgammon.history import Act
from matches.bots.decision import Decision
from tests import needs
from tests.harness import gnubg
from tests.harness.self_play import grade
from tests.matches.backgammon.positions import board, on_roll

LAST_ROLL = board({5: 1, 2: 1}, {1: 2})
ATTACK = board({24: 2, 13: 4, 8: 3, 6: 4, 5: 2}, {25: 1, 24: 1, 13: 5, 8: 3, 6: 5})


@pytest.fixture
def search():
    return import_module("matches.bots.search")


@pytest.fixture(scope="module")
def judge():
    with gnubg.running() as running:
        yield running


@needs.engine
@pytest.mark.parametrize("depth", [1, 2])
def test_a_last_roll_is_counted_exactly(search, depth):
    match, edge = on_roll(LAST_ROLL, length=0), (19 - 17) / 36
    assert search.cube(match, depth) == pytest.approx((edge, 2 * edge), abs=1e-4)
    equity, chances = search.evaluate(match, depth)
    assert (equity, *chances) == pytest.approx((2 * edge, 19 / 36, 0, 0, 0, 0), abs=1e-4)
    for rolls in search.rolls(match, depth), search.quick_rolls(match):
        assert (rolls[5, 2], rolls[2, 1]) == pytest.approx((1, -1), abs=1e-4)


@needs.engine
def test_equity_turns_into_match_winning_chances(search):
    from matches.bots import sage

    match = on_roll(LAST_ROLL, score=(6, 6), crawford_played=True)
    assert sage.match_chance(match, search.evaluate(match, 1)[0]) == pytest.approx(19 / 36, abs=1e-4)
    match = on_roll(score=(0, 5))
    assert sage.match_chance(match, sage.resigned(match, Win.GAMMON)) == pytest.approx(0, abs=1e-4)


@needs.engine
@needs.gnubg
@pytest.mark.parametrize(
    "match",
    [
        on_roll(ATTACK, length=0),
        on_roll(ATTACK, length=0, jacoby=True),
        on_roll(ATTACK, score=(5, 3)),
        on_roll(ATTACK, side=1, score=(5, 3)),
        on_roll(ATTACK, score=(1, 4), cube=Cube(2, 0)),
        on_roll(ATTACK, score=(5, 6), crawford=True),
        on_roll(ATTACK, length=25, score=(0, 20)),
    ],
)
def test_equities_agree_with_gnubg(search, judge, match):
    if match.can_double(match.game.turn):
        assert search.cube(match, 2) == pytest.approx(judge.cube(match, 2), abs=0.06)
    match = match.roll(match.game.turn, (6, 1))
    best = search.rank(match, 1)[0]
    assert best.equity == pytest.approx(judge.equity_after(match, best.play.board, 2), abs=0.04)


@needs.gnubg
def test_the_benchmark_charges_what_gnubg_s_own_hint_does(judge):
    match = Match(7).open((3, 1))
    loss, _ = grade(judge, match, Decision(Act.PLAY, ((24, 21), (24, 23))))
    for command in "set board 4HPwATDgc/ABMA", "set dice 3 1", "set evaluation movefilter 2 0 20 0 0":
        judge.call("command", command)
    hints = {hint["move"]: hint["eqdiff"] for hint in judge.call("hint", 20)["hint"]}
    assert loss == pytest.approx(-hints["24/23 24/21"], abs=0.001)
    assert grade(judge, match, Decision(Act.PLAY, ((8, 5), (6, 5))))[0] == 0


@needs.gnubg
def test_the_benchmark_counts_only_real_decisions(judge):
    match = on_roll(LAST_ROLL, length=0)
    assert grade(judge, match, Decision(Act.ROLL))[0] == pytest.approx(2 / 36, abs=0.001)
    assert grade(judge, match.double(0), Decision(Act.PASS))[0] == pytest.approx(32 / 36, abs=0.001)
    assert grade(judge, on_roll(length=0), Decision(Act.ROLL))[0] is None
    won = on_roll(board({3: 2}, {6: 9}), length=0).roll(0, (2, 1))
    assert grade(judge, won, Decision(Act.PLAY, ((3, 1), (3, 2))))[0] is None

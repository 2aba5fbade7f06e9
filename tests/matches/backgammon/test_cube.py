import pytest

from matches.backgammon import MONEY, CannotDouble, Cube, OutOfTurn, Win
from tests.matches.backgammon.positions import after_winning, board, on_roll


def test_a_take_turns_the_cube_and_hands_it_over():
    taken = on_roll().double(0).take(1)
    assert (taken.game.cube, taken.game.deciding) == (Cube(2, 1), 0)
    with pytest.raises(CannotDouble, match="opponent owns"):
        taken.double(0)


def test_a_pass_costs_the_cube_before_the_double():
    assert on_roll(cube=Cube(2, 0)).double(0).drop(1).score == (2, 0)


def test_doubling_comes_before_the_roll_and_only_the_opponent_answers():
    with pytest.raises(OutOfTurn):
        on_roll().roll(0, (3, 1)).double(0)
    with pytest.raises(OutOfTurn):
        on_roll().double(0).take(0)


def test_the_crawford_game_has_no_cube_and_is_played_once():
    crawford = after_winning(on_roll(length=5, score=(0, 3)), winner=1)
    with pytest.raises(CannotDouble, match="Crawford"):
        crawford.double(0)
    post_crawford = after_winning(crawford, winner=0)
    assert post_crawford.can_double(0)
    both_need_one = after_winning(post_crawford, winner=0, win=Win.BACKGAMMON)
    assert (both_need_one.score, both_need_one.crawford) == ((4, 4), False)


def test_no_crawford_game_before_match_point():
    assert after_winning(on_roll(length=5, score=(0, 2)), winner=1).can_double(0)


@pytest.mark.parametrize(
    "match",
    [
        on_roll(length=1),
        on_roll(length=5, score=(4, 2), crawford_played=True),
        on_roll(length=5, score=(3, 0), cube=Cube(2, 0)),
    ],
)
def test_a_dead_cube_cannot_be_doubled(match):
    assert not match.can_double(0)
    with pytest.raises(CannotDouble, match="dead"):
        match.double(0)


def test_the_trailer_may_redouble_a_cube_that_is_dead_for_the_leader():
    assert on_roll(length=5, score=(0, 3), cube=Cube(2, 0)).can_double(0)


def test_the_money_cube_has_a_ceiling():
    assert on_roll(length=MONEY, cube=Cube(2048, 0)).can_double(0)
    assert not on_roll(length=MONEY, cube=Cube(4096, 0)).can_double(0)


@pytest.mark.parametrize("action", ["double", "take", "drop"])
@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize(
    "over",
    [
        on_roll().double(0).drop(1),
        on_roll().double(0).concede(1),
        on_roll(board({1: 1}, {6: 3})).roll(0, (2, 1)).play(0, [(1, 0)]),
    ],
)
def test_no_cube_action_after_the_game_has_ended(over, side, action):
    assert not over.can_double(side)
    with pytest.raises(OutOfTurn, match="over"):
        getattr(over, action)(side)

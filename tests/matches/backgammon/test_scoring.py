from random import Random

import pytest

from matches.backgammon import MONEY, Cube, IllegalPlay, Match, OutOfTurn, Phase, Win
from tests.matches.backgammon.positions import board, on_roll
from tests.matches.backgammon.transcripts.random_matches import random_history


def bear_off_against(opponent, **details):
    return on_roll(board({1: 1}, opponent), **details).roll(0, (2, 1)).play(0, [(1, 0)])


def test_the_higher_opening_die_plays_both_and_is_never_a_double():
    game = Match(3).open((2, 5)).game
    assert (game.turn, game.phase, game.dice) == (1, Phase.PLAY, (2, 5))
    with pytest.raises(IllegalPlay):
        Match(3).open((4, 4))


@pytest.mark.parametrize(
    ("opponent", "points"),
    [
        ({6: 14}, 1),
        ({6: 15}, 2),
        ({6: 14, 18: 1}, 2),
        ({6: 14, 19: 1}, 3),
        ({6: 14, 25: 1}, 3),
        pytest.param({6: 13, 25: 1}, 1, id="on the bar, but a checker is off"),
        pytest.param({6: 13, 22: 1}, 1, id="in the winner's home, but a checker is off"),
    ],
)
def test_gammons_and_backgammons(opponent, points):
    assert bear_off_against(opponent).score == (points, 0)


def test_the_cube_multiplies_and_the_score_stops_at_the_length():
    match = bear_off_against({6: 15}, cube=Cube(4, 1), length=5)
    assert (match.game.result.points, match.score, match.winner) == (8, (5, 0), 0)


@pytest.mark.parametrize(
    ("jacoby", "cube", "points"), [(True, Cube(), 1), (True, Cube(2, 1), 4), (False, Cube(), 2)]
)
def test_a_money_game_is_one_game_and_jacoby_waits_for_the_cube(jacoby, cube, points):
    match = bear_off_against({6: 15}, length=MONEY, jacoby=jacoby, cube=cube)
    assert (match.score, match.winner) == ((points, 0), 0)


def test_an_accepted_resignation_is_worth_its_level_times_the_cube():
    match = on_roll(cube=Cube(2, 0)).offer_resignation(0, Win.GAMMON).accept_resignation(1)
    assert match.score == (0, 4)


def test_a_declined_resignation_returns_to_the_same_decision_and_cannot_be_repeated():
    declined = on_roll().offer_resignation(0, Win.SINGLE).decline_resignation(1)
    rolled = declined.roll(0, (3, 1))
    with pytest.raises(OutOfTurn, match="only once"):
        rolled.offer_resignation(0, Win.GAMMON)
    next_turn = rolled.play(0, [(8, 5), (6, 5)]).roll(1, (2, 1))
    game = next_turn.offer_resignation(1, Win.SINGLE).decline_resignation(0).game
    assert (game.phase, game.turn, game.dice) == (Phase.PLAY, 1, (2, 1))


def test_a_resignation_is_offered_in_ones_own_turn_and_answered_by_the_opponent():
    with pytest.raises(OutOfTurn):
        on_roll().offer_resignation(1, Win.SINGLE)
    with pytest.raises(OutOfTurn):
        on_roll().offer_resignation(0, Win.SINGLE).accept_resignation(0)


def test_conceding_gives_the_length_or_the_cube_and_keeps_the_losers_score():
    assert on_roll(score=(4, 2)).concede(0).score == (4, 7)
    assert on_roll(length=MONEY, cube=Cube(4, 0)).double(0).concede(1).score == (4, 0)


@pytest.mark.parametrize(
    ("quitter", "opponent", "details", "cost"),
    [
        ({13: 15}, {1: 2}, {}, 2),
        ({13: 15}, {1: 2}, {"cube": Cube(4, 0)}, 8),
        ({13: 15}, {1: 2}, {"jacoby": True}, 1),
        ({13: 14, 20: 1}, {1: 2}, {}, 3),
        ({6: 14}, {1: 2}, {}, 1),
        ({6: 15}, {20: 1, 1: 14}, {}, 3),
        ({6: 14}, {20: 1, 1: 14}, {}, 1),
    ],
    ids=["gammon", "on the cube", "jacoby", "backgammon", "one off", "can be hit", "one off, can be hit"],
)
def test_giving_up_a_money_game_costs_the_worst_that_could_follow(quitter, opponent, details, cost):
    assert on_roll(board(quitter, opponent), length=MONEY, **details).concede(0).score == (0, cost)


def test_whoever_doubles_and_then_gives_up_pays_on_the_doubled_cube():
    assert on_roll(board({13: 15}, {1: 2}), length=MONEY, jacoby=True).double(0).concede(0).score == (0, 4)


def test_walking_out_of_a_money_game_never_costs_less_than_playing_on():
    for seed in range(40):
        turns = list(random_history(Random(seed), length=MONEY, give_up=0).turns())
        end = turns[-1].after.game
        # A resignation is worth whatever is offered.
        for turn in turns if end.result.how != "resigned" else ():
            if turn.before.game.cube == end.cube:
                assert max(turn.before.concede(1 - end.result.winner).score) >= end.result.points

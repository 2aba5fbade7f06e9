"""What the bots decide, asked as the site asks."""

import asyncio
from dataclasses import replace
from random import Random

import pytest

from matches.backgammon import START, Cube, ImpossiblePosition, Match, OutOfTurn, Win
from matches.backgammon.history import Act
from matches.bots.decision import Decision
from matches.bots.engines import Engines
from matches.bots.levels import LEVELS
from tests import needs
from tests.harness.self_play import self_play
from tests.matches.backgammon.positions import board, on_roll

BEGINNER, TOP = LEVELS[1], LEVELS[5]
SURE_GAMMON = board({13: 15}, {1: 2})
SURE_LOSS = board({6: 5, 5: 5}, {1: 2})
LAST_ROLL = board({5: 1, 2: 1}, {1: 2})
"""19 rolls of 36 win."""


@pytest.fixture(scope="module")
def decide():
    with asyncio.Runner() as runner:
        engines = Engines()
        yield lambda match, level=TOP, seed=0: runner.run(
            engines.decide(match, match.game.deciding, level, seed)
        )


def test_forced_decisions_need_no_engine():
    def alone(match):
        return asyncio.run(Engines(time_limits=()).decide(match, match.game.deciding, TOP))

    shut_out = board({25: 1}, dict.fromkeys(range(1, 7), 2))
    assert alone(on_roll(cube=Cube(2, 1))) == Decision(Act.ROLL)
    assert alone(on_roll(shut_out).roll(0, (6, 5))) == Decision(Act.PLAY, ())
    assert alone(on_roll(board({1: 1}, {1: 1})).roll(0, (6, 5))) == Decision(Act.PLAY, ((1, 0),))
    assert alone(on_roll(length=1).offer_resignation(0, Win.SINGLE)) == Decision(Act.ACCEPT_RESIGNATION)


@pytest.mark.parametrize(("match", "side"), [(on_roll(), 1), (Match(5), 0), (on_roll().concede(0), 0)])
def test_a_side_with_nothing_to_decide_is_refused(match, side):
    with pytest.raises(OutOfTurn):
        asyncio.run(Engines().decide(match, side, TOP))


@needs.engine
@pytest.mark.parametrize("dice", [(3, 1), (1, 3)])
def test_the_top_level_makes_its_five_point_from_either_side(decide, dice):
    assert set(decide(Match(7).open(dice)).moves) == {(8, 5), (6, 5)}


@needs.engine
def test_a_beginner_varies_and_prefers_safety(decide):
    match = Match(7).open((4, 1))
    boards = [match.play(0, decide(match, BEGINNER, seed).moves).game.seen_by(0) for seed in range(40)]
    assert len(set(boards)) > 2
    assert max(boards, key=boards.count) == match.play(0, [(13, 9), (9, 8)]).game.seen_by(0)


@needs.engine
def test_a_beginner_bears_checkers_off(decide):
    match = on_roll(board({6: 3, 5: 3, 4: 3, 3: 3}, {6: 4, 5: 4, 4: 4})).roll(0, (4, 3))
    assert {frozenset(decide(match, BEGINNER, seed).moves) for seed in range(20)} == {
        frozenset({(4, 0), (3, 0)})
    }


@needs.engine
@pytest.mark.parametrize(
    ("match", "act"),
    [
        (on_roll(length=0), Act.ROLL),
        (on_roll(LAST_ROLL, length=0), Act.DOUBLE),
        (on_roll(LAST_ROLL, length=0).double(0), Act.TAKE),
        (on_roll(board({2: 1, 1: 1}, {1: 2}), length=0).double(0), Act.PASS),
        # Past the Crawford game the trailer has nothing to lose by doubling at once.
        (on_roll(score=(3, 6), crawford_played=True), Act.DOUBLE),
        (on_roll(side=1, score=(6, 3), crawford_played=True), Act.DOUBLE),
        # The leader would be handing over a cube that comes straight back for the match.
        (on_roll(board({6: 2, 5: 2}, {6: 2, 5: 2}), score=(5, 0)), Act.ROLL),
        # A sure gammon is played for, unless the Jacoby rule says it doesn't count yet.
        (on_roll(board({1: 6}, {13: 15}), length=0), Act.ROLL),
        (on_roll(board({6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}, {25: 3, 6: 12}), length=0), Act.ROLL),
    ],
)
def test_cube_actions(decide, match, act):
    assert decide(match).act is act


@needs.engine
@pytest.mark.parametrize("level", [BEGINNER, TOP], ids=["beginner", "top"])
@pytest.mark.parametrize(
    ("match", "offer", "accepted"),
    [
        (on_roll(SURE_GAMMON), Win.SINGLE, False),
        (on_roll(SURE_GAMMON, side=1, length=0), Win.SINGLE, False),
        (on_roll(SURE_GAMMON).roll(0, (6, 6)), Win.SINGLE, False),
        (on_roll(SURE_GAMMON), Win.GAMMON, True),
        (on_roll(SURE_GAMMON, length=0, jacoby=True), Win.SINGLE, True),
        (on_roll(SURE_GAMMON, length=0, jacoby=True, cube=Cube(2, 0)), Win.SINGLE, False),
        (on_roll(SURE_GAMMON, score=(0, 5), cube=Cube(2, 0)), Win.SINGLE, True),
        (on_roll(board({23: 5, 13: 10}, {1: 2})), Win.GAMMON, False),
        (on_roll(SURE_LOSS), Win.SINGLE, True),
        (on_roll(START), Win.SINGLE, True),
        # With the dice on the table, what counts is whether they save the gammon.
        (on_roll(board({7: 1, 6: 14}, {1: 2})).roll(0, (6, 5)), Win.SINGLE, True),
        (on_roll(board({7: 1, 6: 14}, {1: 2})).roll(0, (2, 1)), Win.SINGLE, False),
    ],
)
def test_a_resignation_is_accepted_when_playing_on_is_worth_no_more(decide, level, match, offer, accepted):
    answer = decide(match.offer_resignation(match.game.turn, offer), level)
    assert answer.act is (Act.ACCEPT_RESIGNATION if accepted else Act.DECLINE_RESIGNATION)


@needs.engine
@pytest.mark.parametrize(
    ("match", "words"),
    [
        (on_roll(length=26), "up to 25"),
        (on_roll(score=(0, 9)), "below the length"),
        (on_roll(cube=Cube(3, 0)), "power of two"),
        (on_roll(board({}, {6: 1})), "game is over"),
        (on_roll(START._replace(mover=(16,) * 25)), "15 checkers"),
        (replace(Match(7).open((3, 1)), crawford=True), "Crawford"),
    ],
)
def test_what_would_break_the_engine_never_reaches_it(decide, match, words):
    with pytest.raises(ImpossiblePosition, match=words):
        decide(match)


@needs.engine
@pytest.mark.parametrize("level", [LEVELS[1], LEVELS[4]], ids=lambda level: level.name)
def test_a_level_plays_a_whole_legal_match(level):
    async def first_match():
        acts = set()
        async for thought in self_play(level, Random(1)):
            if thought.match.length != 5:
                break
            acts.add(thought.decision.act)
        return acts

    assert asyncio.run(first_match()) >= {Act.ROLL, Act.PLAY, Act.DOUBLE}

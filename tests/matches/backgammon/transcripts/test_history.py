from random import Random

from matches.backgammon import Match, Step
from matches.backgammon.history import Act, History
from tests.matches.backgammon.transcripts.random_matches import random_actions


def test_every_action_is_recognised_from_the_states_alone():
    seen = set()
    for seed in range(25):
        start = Match(length=seed % 6)
        actions = list(random_actions(Random(seed), start))
        history = History.of(("Ann", "Bo"), [start, *(match for _, _, match in actions)])
        assert [(turn.side, turn.act, turn.after) for turn in history.turns()] == [a for a in actions if a[1]]
        end = actions[-1][2]
        assert (history.score, history.winner, len(history.games)) == (end.score, end.winner, end.number)
        seen |= {turn.act for turn in history.turns()}
    assert seen == set(Act) - {Act.BEAVER, Act.FORFEIT}


def test_events_that_change_nothing_on_the_board_make_no_turn():
    start = Match(length=1)
    rolled = start.open((1, 3))
    roll, play = History.of(
        ("Ann", "Bo"), [start, start, rolled, rolled, rolled.play(1, [(8, 5), (6, 5)])]
    ).turns()
    assert (roll.side, roll.dice, roll.steps) == (1, (1, 3), ())
    assert (play.side, play.dice, play.steps) == (1, (1, 3), (Step(8, 5), Step(6, 5)))

"""How each level makes up its mind. This runs in an engine process."""

from random import Random

from matches.backgammon import OFF, Board, Match, Phase, Play, Side
from matches.backgammon.board import HOME
from matches.backgammon.history import Act
from matches.bots import sage
from matches.bots.decision import Decision, forced
from matches.bots.levels import Level

SHORTLISTS = ((8, 0.12), (4, 0.03))
"""For each further roll of search: how many plays stay in, and how far behind the best they may be."""
CUBE_DOUBTS = (0.2, 0.06)
"""For each further roll of search: how close a cube decision must be to get it."""
NOTICED = 10
"""Even a beginner doesn't weigh up the silliest plays of a roll."""
CLEAR_SPREAD = 0.25
"""Where the plays differ by less than this, judgement sharpens, or races would be played at random."""
RESIGNATION_SLACK = 0.002
"""The networks leave about this much on outcomes that can't happen."""


def choose(match: Match, side: Side, level: Level, random: Random) -> Decision:
    if decision := forced(match, side):
        return decision
    match match.game.phase:
        case Phase.PLAY:
            return Decision.to_play(_human_play(match, level, random) if level.blur else _best_play(match))
        case Phase.ROLL:
            return Decision(Act.DOUBLE if _doubles(match, level, random) else Act.ROLL)
        case Phase.DOUBLED:
            return Decision(Act.TAKE if _takes(match, level, random) else Act.PASS)
        case _:
            return Decision(Act.ACCEPT_RESIGNATION if _offer_is_enough(match) else Act.DECLINE_RESIGNATION)


def _best_play(match: Match) -> Play:
    ranked = sage.rank(match, 0)
    for depth, (most, behind) in enumerate(SHORTLISTS, 1):
        close = [it.play for it in ranked[:most] if it.equity >= ranked[0].equity - behind]
        if len(close) == 1:
            break
        ranked = sage.rank(match, depth, close)
    return ranked[0].play


def _human_play(match: Match, level: Level, random: Random) -> Play:
    noticed = sage.rank(match, 0)[:NOTICED]
    blur = level.blur * min(1, (noticed[0].equity - noticed[-1].equity) / CLEAR_SPREAD)
    return max(noticed, key=lambda it: it.equity + blur * (_appeal(it.play) + random.gauss())).play


def _appeal(play: Play) -> float:
    """What learners overrate: hitting, leaving no blot in reach, and getting checkers home and off."""
    hits = sum(step.hit for step in play.steps)
    home = sum(step.target <= HOME < step.source for step in play.steps)
    off = sum(step.target == OFF for step in play.steps)
    return 0.5 * hits - _exposed_blots(play.board) + 0.5 * home + 2 * off


def _exposed_blots(board: Board) -> int:
    rearmost = max(point for point, count in enumerate(board.opponent, 1) if count)
    return board.mover[25 - rearmost : 24].count(1)


def _doubles(match: Match, level: Level, random: Random) -> bool:
    equities = sage.cube(match, 0)
    for depth, doubt in enumerate(() if level.blur else CUBE_DOUBTS, 1):
        if abs(equities.double - equities.no_double) < doubt:
            equities = sage.cube(match, depth)
    # Learners wait to be sure, and so double late far more often than early.
    return equities.double - equities.no_double > level.blur * random.gauss(0.5, 0.5)


def _takes(match: Match, level: Level, random: Random) -> bool:
    return sage.cube(match, 1 if level.blur else 2).take < random.gauss(1, 2 * level.blur)


def _offer_is_enough(match: Match) -> bool:
    """Every level answers alike: a resignation must not be a way to cheat a weak bot."""
    game = match.game
    assert game.resignation
    if game.dice:
        playing_on = sage.rank(match, 2, [it.play for it in sage.rank(match, 0)[:3]])[0].equity
    else:
        playing_on = sage.evaluate(match, 2)[0]
    return sage.resigned(match, game.resignation) <= playing_on + RESIGNATION_SLACK

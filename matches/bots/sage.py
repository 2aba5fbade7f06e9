"""The one adapter around bgsage. Import it only in an engine process, because bgsage can crash or hang.

An equity is cubeful, belongs to the side on turn, and is scaled so that winning or losing the cube's present
value is +1 or -1, in a match as for money. A depth is the number of rolls looked ahead, like GNU Backgammon's
plies; each costs about twenty times the last.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from itertools import combinations_with_replacement
from statistics import fmean
from typing import Any, NamedTuple

import bgbot_cpp
from bgsage.weights import bearoff_db_path, default_weights

from matches.backgammon import Board, Dice, Match, Play, Side, Win, legal_plays, other
from matches.bots.limits import check

ROLLS: dict[Dice, int] = {
    (high, low): 1 if high == low else 2 for low, high in combinations_with_replacement(range(1, 7), 2)
}
"""Each roll, higher die first, and the ways to throw it."""


class Chances(NamedTuple):
    """With no cube. Wins include gammons, and gammons include backgammons."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    @property
    def points(self) -> float:
        return 2 * self.win - 1 + sum(self[1:3]) - sum(self[3:])


class Candidate(NamedTuple):
    play: Play
    equity: float
    chances: Chances


class CubeEquities(NamedTuple):
    """The doubler's. A pass is worth 1."""

    no_double: float
    take: float

    @property
    def gain(self) -> float:
        """What doubling adds, when it is answered correctly."""
        return min(self.take, 1) - self.no_double


def evaluate(match: Match, depth: int) -> tuple[float, Chances]:
    """The position before the roll, with the right to double still to be used."""
    check(match, depth)
    return _searcher(match, match.game.turn, depth)(match.game.board)


def rank(match: Match, depth: int, plays: Iterable[Play] | None = None) -> list[Candidate]:
    """These plays, or all that the dice allow, best first. A blocked roll has one play, with no steps."""
    check(match, depth)
    game = match.game
    if plays is None:
        assert game.dice
        plays = legal_plays(game.board, game.dice) or [Play((), game.board)]
    else:
        plays = [Play(play.steps, play.board.checked()) for play in plays]
    candidates, search = [], _searcher(match, other(game.turn), depth)
    for play in plays:
        equity, reply = search(play.board.flipped())
        candidates.append(Candidate(play, -equity, Chances(1 - reply.win, *reply[3:], *reply[1:3])))
    # Where the score or a coming pass makes plays equal, the natural one is the best for money.
    return sorted(candidates, key=lambda it: (round(it.equity, 5), it.chances.points), reverse=True)


def cube(match: Match, depth: int) -> CubeEquities:
    """For the side on turn, before or just after it doubles."""
    check(match, depth)
    game = match.game
    if depth == 0:
        chances, points = evaluate(match, 0)[1], _points(game.board)
        efficiency = bgbot_cpp.cube_efficiency(
            chances, bgbot_cpp.is_race(points), *bgbot_cpp.pip_counts(points)
        )
        found = bgbot_cpp.cube_decision_1ply(chances, cube_x=efficiency, **_terms(match, game.turn))
        return CubeEquities(found.equity_nd, found.equity_dt)
    return CubeEquities(fmean(rolls(match, depth - 1).values(), ROLLS.values()), taken(match, depth))


def taken(match: Match, depth: int) -> float:
    """The equity of doubling and being taken, on the scale of the cube before the double."""
    check(match, depth)
    game = match.game
    doubled = replace(match, game=replace(game, cube=game.cube.taken_by(other(game.turn))))
    equity = _searcher(doubled, game.turn, depth)(game.board)[0]
    if not match.length:
        return 2 * equity
    return float(bgbot_cpp.mwc2eq(match_chance(doubled, equity), **_score(match, game.turn)))


def rolls(match: Match, depth: int) -> dict[Dice, float]:
    """The equity after each roll, played as it seems best at a glance and then searched to this depth."""
    equities = {}
    for dice in ROLLS:
        best = rank(replace(match, game=replace(match.game, dice=dice)), 0)[0]
        equities[dice] = (rank(match, depth, [best.play])[0] if depth else best).equity
    return equities


def luck(match: Match, depth: int, *, opening: bool = False) -> float:
    """What the dice on the table gained over an average roll. The opening roll also decides who starts."""
    game = match.game
    assert game.dice
    judge = partial(rolls, depth=depth) if depth else _glance_at_rolls
    equities = judge(match)
    if opening:
        theirs = judge(replace(match, game=replace(game, turn=other(game.turn))))
        average = fmean(equities[dice] - theirs[dice] for dice in ROLLS if dice[0] != dice[1]) / 2
    else:
        average = fmean(equities.values(), ROLLS.values())
    return equities[max(game.dice), min(game.dice)] - average


def resigned(match: Match, win: Win) -> float:
    """The equity of losing this much here and now."""
    check(match)
    if not match.length:
        return -match.worth(win) / match.game.cube.value
    score = _score(match, match.game.turn)
    chance = bgbot_cpp.cubeless_mwc([0, 0, 0, win >= Win.GAMMON, win is Win.BACKGAMMON], **score)
    return float(bgbot_cpp.mwc2eq(chance, **score))


def match_chance(match: Match, equity: float) -> float:
    """The chance of winning the match that this equity stands for. Not for money games."""
    assert match.length
    return float(bgbot_cpp.eq2mwc(equity, **_score(match, match.game.turn)))


def _glance_at_rolls(match: Match) -> dict[Dice, float]:
    """Like `rolls` at depth 0 in a quarter of the time, but bgsage picks a network for each play anew."""
    check(match)
    # Its move lists go wrong with the last checker.
    if sum(match.game.board.mover) <= 4:
        return rolls(match, 0)
    terms = _terms(match, match.game.turn)
    position = {**terms, "board": _points(match.game.board), "cube_owner": terms["owner"]}
    asked = [{**position, "die1": high, "die2": low} for high, low in ROLLS]
    found = bgbot_cpp.batch_checker_play(
        asked, _networks(), n_threads=1, jacoby=terms["jacoby"], beaver=False
    )
    blocked = rank(match, 0, [Play((), match.game.board)])[0].equity
    return {
        dice: it["moves"][0]["equity"] if it["moves"] else blocked
        for dice, it in zip(ROLLS, found, strict=True)
    }


def _searcher(match: Match, side: Side, depth: int) -> Callable[[Board], tuple[float, Chances]]:
    """For boards on which this side is about to roll."""
    # bgsage's own analyser reloads its networks for each cube decision and searches every play in full.
    search = partial(
        bgbot_cpp.cubeful_probs_and_equity_nply,
        strategy=_networks(),
        n_plies=depth + 1,
        n_threads=1,
        beaver=False,
        root_board=_points(match.game.board),
        **_terms(match, side),
    )

    def judge(board: Board) -> tuple[float, Chances]:
        found = search(_points(board))
        return found["equity"], Chances(*found["probs"])

    return judge


@cache
def _networks() -> Any:
    weights, bearoffs = default_weights(), bgbot_cpp.BearoffDB()
    if not bearoffs.load(bearoff_db_path()):
        raise OSError("bgsage's bear-off database can't be read.")
    files = weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list
    return bgbot_cpp.BearoffStrategy(bgbot_cpp.create_strategy(*files), bearoffs)


def _points(board: Board) -> list[int]:
    mover, opponent = board
    return [opponent[24], *map(int.__sub__, mover, opponent[23::-1]), mover[24]]


def _score(match: Match, side: Side) -> dict[str, Any]:
    away = [match.length and match.length - points for points in match.score]
    value = match.game.cube.value
    return {
        "away1": away[side],
        "away2": away[other(side)],
        "cube_value": value,
        "is_crawford": match.crawford,
    }


def _terms(match: Match, side: Side) -> dict[str, Any]:
    owners = bgbot_cpp.CubeOwner
    owner = {None: owners.CENTERED, side: owners.PLAYER}.get(match.game.cube.owner, owners.OPPONENT)
    return {**_score(match, side), "owner": owner, "jacoby": match.jacoby and not match.length}

"""Every call to bgsage. Import this only in an engine process, because bgsage can crash or hang.

An equity is cubeful, belongs to the side on turn, and is scaled so that winning or losing the cube's present
value is +1 or -1, in a match as for money. A depth is the number of rolls looked ahead, like GNU Backgammon's
plies; each costs about twenty times the last. A glance is depth 0.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, NamedTuple

import bgbot_cpp
from bgsage.weights import bearoff_db_path, default_weights

from matches.backgammon import Board, Dice, Match, Side, Win, other
from matches.bots.limits import check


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


def searcher(match: Match, side: Side, depth: int) -> Callable[[Board], tuple[float, Chances]]:
    """For boards on which this side is about to roll."""
    check(match, depth)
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


def glance_at_cube(match: Match) -> tuple[float, float]:
    """The equities of no double, and of double and take."""
    game = match.game
    chances, points = searcher(match, game.turn, 0)(game.board)[1], _points(game.board)
    efficiency = bgbot_cpp.cube_efficiency(chances, bgbot_cpp.is_race(points), *bgbot_cpp.pip_counts(points))
    found = bgbot_cpp.cube_decision_1ply(chances, cube_x=efficiency, **_terms(match, game.turn))
    return found.equity_nd, found.equity_dt


def glance_at_rolls(match: Match, rolls: Iterable[Dice]) -> list[float | None]:
    """The equity after each roll's best play, or None where nothing can move."""
    check(match)
    terms = _terms(match, match.game.turn)
    position = {**terms, "board": _points(match.game.board), "cube_owner": terms["owner"]}
    asked = [{**position, "die1": high, "die2": low} for high, low in rolls]
    found = bgbot_cpp.batch_checker_play(
        asked, _networks(), n_threads=1, jacoby=terms["jacoby"], beaver=False
    )
    return [it["moves"][0]["equity"] if it["moves"] else None for it in found]


def resigned(match: Match, win: Win) -> float:
    """The equity of losing this much here and now."""
    check(match)
    if not match.length:
        return -match.worth(win) / match.game.cube.value
    score = _score(match, match.game.turn)
    chance = bgbot_cpp.cubeless_mwc([0, 0, 0, win >= Win.GAMMON, win is Win.BACKGAMMON], **score)
    return equity_of(match, chance)


def match_chance(match: Match, equity: float) -> float:
    """The chance of winning the match that this equity stands for. Not for money games."""
    assert match.length
    return float(bgbot_cpp.eq2mwc(equity, **_score(match, match.game.turn)))


def equity_of(match: Match, chance: float) -> float:
    """The reverse of `match_chance`."""
    return float(bgbot_cpp.mwc2eq(chance, **_score(match, match.game.turn)))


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

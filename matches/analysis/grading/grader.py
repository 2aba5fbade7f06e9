"""Judging what was played. This runs in an engine process.

Looking two rolls ahead costs twenty times as much as one, so it is kept for what seems close or wrong.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from msgspec import structs

from matches.analysis.grading.luck import luck, outlook
from matches.analysis.grading.verdicts import BLUNDER, POINTLESS, SHOWN, Option, Verdict, cube_loss
from matches.backgammon import Match, Phase, Play
from matches.backgammon.history import Act, Turn
from matches.bots import search

SHORTLIST, IN_THE_RUNNING = 6, 0.1
"""How many plays get one roll of search, and how far behind they may seem at a glance."""
CLOSE_PLAY = 0.01
"""After one roll of search, a play needs no second if it leads by more than this, or trails by less.

A narrow lead can hide an error, and a narrow deficit would hardly grow. Even an obvious blunder gets the
second roll, because the size of a few blunders makes most of a PR.
"""
FAR_FROM_DOUBLING = 0.3
"""Not doubling is no decision if it seems right by this much at a glance."""
CLOSE_CUBE = 0.02
"""Otherwise it gets one roll of search, and a second unless it then seems right by this much."""


def grade(turns: Sequence[Turn]) -> list[Verdict]:
    return [_grade(turn) for turn in turns]


def _grade(turn: Turn) -> Verdict:
    # Giving up says nothing about the position, so the chances stay where they stood.
    chance, worth = outlook(turn.before if turn.after.conceded else turn.after)
    verdict = Verdict(round(chance, 4), round(worth, 4), round(luck(turn), 5))
    if turn.act is Act.PLAY and not turn.illegal:
        loss, options = _grade_play(turn)
        return structs.replace(verdict, loss=loss, options=options)
    if position := cube_position(turn):
        no_double, take = (round(equity, 4) for equity in _search_cube(position, turn.act))
        if (loss := cube_loss(turn.act, no_double, take)) is not None or turn.act is not Act.ROLL:
            return structs.replace(verdict, loss=loss and round(loss, 4), cube=(no_double, take))
    return verdict


def cube_position(turn: Turn) -> Match | None:
    """The position before any double, if this turn decided on one."""
    match, game = turn.before, turn.before.game
    if turn.act is Act.ROLL:
        return match if match.can_double(turn.side) else None
    if turn.act in (Act.DOUBLE, Act.TAKE, Act.PASS) and not match.cube_withheld(game.turn):
        return replace(match, game=replace(game, phase=Phase.ROLL))
    return None


def played_by(turn: Turn) -> Play:
    return Play(turn.steps, turn.after.game.seen_by(turn.side))


def _grade_play(turn: Turn) -> tuple[float | None, tuple[Option, ...]]:
    glance = search.rank(turn.before, 0)
    if len(glance) == 1:
        return None, ()
    played = next(it.play for it in glance if it.play.board == played_by(turn).board)
    searches = _search_plays(turn.before, glance, played)
    best = next(iter(searches[-1]))
    # Depths disagree about a position more than about the gap between two plays, so gaps stay within one.
    options = {
        play: Option(play.steps, round(max(0, equities[best] - equity), 4), depth)
        for depth, equities in enumerate(searches)
        for play, equity in equities.items()
    }
    loss = options[played].loss
    if max(option.loss for option in options.values()) < POINTLESS:
        return None, ()
    ranked = sorted(options, key=lambda play: (play != best, options[play].loss, -options[play].depth))
    kept = [play for n, play in enumerate(ranked) if n < SHOWN or play == played or loss >= BLUNDER]
    return loss, tuple(options[play] for play in kept)


def _search_plays(match: Match, glance: list[search.Candidate], played: Play) -> list[dict[Play, float]]:
    """The equities at each depth, best first. Each depth has fewer plays, and the one made among them."""
    first = {it.play: it.equity for it in glance}
    rivals = _leaders(first, SHORTLIST, IN_THE_RUNNING)
    if rivals == [played] or glance[0].equity - glance[-1].equity < POINTLESS / 10:
        return [first]
    second = search.second_look(match, dict.fromkeys([*rivals, played]), first)
    leaders = _leaders(second, 2, CLOSE_PLAY)
    if leaders == [played] or 0 < second[leaders[0]] - second[played] < CLOSE_PLAY:
        return [first, second]
    finalists = dict.fromkeys([*leaders, played])
    return [first, second, {it.play: it.equity for it in search.rank(match, 2, finalists)}]


def _leaders(equities: dict[Play, float], most: int, within: float) -> list[Play]:
    top = max(equities.values())
    return [play for play, equity in equities.items() if equity > top - within][:most]


def _search_cube(match: Match, act: Act) -> search.CubeEquities:
    ending = search.near_the_end(match)
    if act is Act.ROLL and not ending and (glance := _cube(match, 0)).gain < -FAR_FROM_DOUBLING:
        return glance
    # Where doubling is wrong, the position's equity is that of no double, and is found far more quickly.
    if act is Act.ROLL and (look := _look_at_cube(match)).gain < -CLOSE_CUBE:
        return look
    return _cube(match, 2)


def _look_at_cube(match: Match) -> search.CubeEquities:
    return search.CubeEquities(search.evaluate(match, 1)[0], search.taken(match, 1))


# A double and its answer ask the same question.
_cube = lru_cache(maxsize=4)(search.cube)

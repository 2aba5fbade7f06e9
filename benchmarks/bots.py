"""Each bot level plays itself, and GNU Backgammon grades every decision at 2-ply."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from itertools import cycle
from random import Random
from statistics import fmean, median, stdev
from typing import Any, NamedTuple

from benchmarks import gnubg
from matches.analysis.grading.report import PR_SCALE
from matches.analysis.grading.verdicts import OBVIOUS, POINTLESS
from matches.backgammon import MONEY, Dice, Match, Phase, Side, legal_plays
from matches.backgammon.history import Act
from matches.bots.decision import Decision, forced
from matches.bots.engines import Engines
from matches.bots.levels import LEVELS, Level

DECISIONS = 1500
SEED = 2027
"""The levels were tuned on other seeds."""
PLIES = 2
CONTESTS = (Match(5), Match(MONEY), Match(7), Match(MONEY, jacoby=True), Match(3))


class Thought(NamedTuple):
    match: Match
    decision: Decision
    cpu_seconds: float
    wall_seconds: float


def run() -> dict[str, Any]:
    figures = []
    for level in reversed(LEVELS.values()):
        figures.append(asyncio.run(measure(level, DECISIONS, SEED)))
        print(figures[-1], file=sys.stderr)
    top = figures[0]
    return {
        "levels": figures[::-1],
        "top_pr": top["pr"],
        "top_median_ms": top["median_ms"],
        "top_worst_ms": top["worst_ms"],
        "ratio": round(top["gnubg_cpu_ms"] / top["cpu_ms"], 2),
    }


async def measure(level: Level, decisions: int, seed: int) -> dict[str, Any]:
    losses: list[float] = []
    thoughts, peer_seconds = [], []
    with gnubg.running() as judge:
        async for thought in self_play(level, Random(f"{seed} {level.number}")):
            loss, seconds = grade(judge, thought.match, thought.decision)
            thoughts.append(thought)
            peer_seconds.append(seconds)
            losses += [] if loss is None else [loss]
            if len(losses) == decisions:
                break
    waits = [thought.wall_seconds * 1000 for thought in thoughts]
    work = [thought.cpu_seconds * 1000 for thought in thoughts]
    return {
        "level": level.number,
        "name": level.name,
        "target_pr": level.pr,
        "pr": round(PR_SCALE * fmean(losses), 2),
        "standard_error": round(PR_SCALE * stdev(losses) / len(losses) ** 0.5, 2),
        "decisions": len(losses),
        "median_ms": round(median(waits), 1),
        "worst_ms": round(max(waits), 1),
        "worst_cpu_ms": round(max(work), 1),
        "cpu_ms": round(fmean(work), 2),
        "gnubg_cpu_ms": round(1000 * fmean(peer_seconds), 2),
    }


async def self_play(level: Level, random: Random) -> AsyncIterator[Thought]:
    """Every decision that isn't forced, through the same processes as on the site, without end."""
    # No retries: a new process would start its CPU clock afresh, and a slow decision should show as one.
    engines = Engines(processes=1, time_limits=[600])
    await engines.decide(Match(1).open((2, 1)), 0, level)
    for match in cycle(CONTESTS):
        while match.winner is None:
            if (side := match.game.deciding) is None:
                high, low = random.sample(range(1, 7), 2)
                match = match.next_game() if match.game.phase is Phase.OVER else match.open((high, low))
                continue
            if not (decision := forced(match, side)):
                # The engine's CPU time includes answering these two calls, which counts against it.
                cpu, wall = await engines.run(time.process_time), time.perf_counter()
                decision = await engines.decide(match, side, level, random.getrandbits(32))
                wall = time.perf_counter() - wall
                yield Thought(match, decision, await engines.run(time.process_time) - cpu, wall)
            match = carry_out(match, side, decision, (random.randint(1, 6), random.randint(1, 6)))


def carry_out(match: Match, side: Side, decision: Decision, dice: Dice) -> Match:
    if decision.act is Act.PLAY:
        return match.play(side, decision.moves)
    if decision.act is Act.ROLL:
        return match.roll(side, dice)
    return {Act.DOUBLE: match.double, Act.TAKE: match.take, Act.PASS: match.drop}[decision.act](side)


def grade(judge: gnubg.Gnubg, match: Match, decision: Decision) -> tuple[float | None, float]:
    """The equity lost, or None if the decision doesn't count, and the CPU time of gnubg's own choice."""
    game, start = match.game, judge.seconds
    if game.dice:
        best = judge.best_play(match, PLIES)
        seconds = judge.seconds - start
        played = match.play(game.turn, decision.moves).game.seen_by(game.turn)
        loss = 0.0
        if played != best:
            loss = max(0, judge.equity_after(match, best, PLIES) - judge.equity_after(match, played, PLIES))
        glance = judge.equity_after(match, best, 0)
        others = (judge.equity_after(match, play.board, 0) for play in legal_plays(game.board, game.dice))
        counts = loss >= POINTLESS or any(abs(glance - equity) >= POINTLESS for equity in others)
        return loss if counts else None, seconds
    no_double, take = judge.cube(match, PLIES)
    gain = min(take, 1) - no_double
    missed = {Act.ROLL: gain, Act.DOUBLE: -gain, Act.TAKE: take - 1, Act.PASS: 1 - take}[decision.act]
    counts = decision.act is not Act.ROLL or gain > POINTLESS or (gain > -OBVIOUS and abs(no_double) < 0.99)
    return max(0, missed) if counts else None, judge.seconds - start

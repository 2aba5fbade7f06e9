"""The engine's processes, as the web process sees them.

AnyIO gives each process a pipe of its own, so one that dies or freezes takes nothing else with it. Processes
start when first needed, and end with the event loop or when their pipe closes.
"""

import asyncio
import faulthandler
import logging
import os
import signal
from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import TypeVar, TypeVarTuple

import anyio
import anyio.to_process

from core.refusals import Refusal
from matches.backgammon import Match, Side
from matches.bots.availability import why_no_bots
from matches.bots.decision import Decision, forced
from matches.bots.levels import Level

logger = logging.getLogger(__name__)
Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

TIME_LIMITS = (5, 15, 45)
"""Seconds for each attempt. They grow because on a busy machine a starved process looks like a hung one."""
MAX_PROCESSES = 4
"""Enough for hundreds of bot matches."""
NICENESS = 10
"""A tenth of a core that the web process also wants. At 19 a busy site's bots would all but stop."""


class EngineUnavailable(Refusal):
    pass


class Engines:
    """Make one for an event loop. Requests are served in the order they come."""

    def __init__(self, processes: int | None = None, time_limits: Sequence[float] = TIME_LIMITS) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.processes = processes or max(1, min(MAX_PROCESSES, cores - 1))
        self._time_limits = time_limits
        self._queue = asyncio.Semaphore(self.processes)

    async def decide(self, match: Match, side: Side, level: Level, seed: int | None = None) -> Decision:
        return forced(match, side) or await self.run(_choose, match, level, seed)

    async def run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Call a module-level function in an engine process, and again in a new one if that fails."""
        async with self._queue:
            for seconds in self._time_limits:
                try:
                    with anyio.fail_after(seconds):
                        return await anyio.to_process.run_sync(
                            _work, seconds, job, arguments, cancellable=True
                        )
                except (anyio.BrokenWorkerProcess, ImportError, OSError) as error:
                    if reason := await asyncio.to_thread(why_no_bots):
                        raise EngineUnavailable(reason) from error
                    logger.warning("An engine process failed: %r", error)
        raise EngineUnavailable("The bot's engine isn't answering.")


def _work(seconds: float, job: Callable[[*Arguments], Result], arguments: tuple[*Arguments]) -> Result:
    _step_back()
    # A hung process can't notice that its parent has died, so it carries a time limit of its own.
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return job(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()


@cache
def _step_back() -> None:
    # Ctrl-C reaches the whole process group, and it is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(NICENESS)


def _choose(match: Match, level: Level, seed: int | None) -> Decision:
    from matches.bots.judgement import choose

    return choose(match, level, Random(seed))

"""Whether the engine can run on this machine."""

import logging
import math
import os
import signal
import subprocess
import sys
import threading
import time

logger = logging.getLogger(__name__)

TRIAL = """
from matches.backgammon import Match
from matches.bots import search
search.rank(Match(1).open((2, 1)), 0)
"""
TRIAL_SECONDS = 60
RETRY_SECONDS = 30
"""A start can be slow or fail just because the machine is busy."""
STARTING = "The bots' engine is still starting. Try again in a moment."
MISSING = (
    "Bots can't play here: their engine isn't installed. "
    "The site's host can add it with the `bots` extra, which needs a C++ compiler."
)
TOO_OLD = "Bots can't play here: their engine needs a processor with AVX2, which this server lacks."


class Availability:
    """Tries the engine in the background, and again while it fails in a way that may pass."""

    def __init__(self) -> None:
        self._why_not = STARTING
        self._known, self._lock = threading.Event(), threading.Lock()
        self._next_trial = 0.0

    def __call__(self, *, hurried: bool = False) -> str:
        """Words for a player, or nothing if bots can play. A page is too hurried to wait out a slow start."""
        with self._lock:
            if self._next_trial <= time.monotonic():
                self._next_trial = math.inf
                threading.Thread(target=self._find_out, daemon=True).start()
        self._known.wait(3 if hurried else None)
        return self._why_not

    def _find_out(self) -> None:
        self._why_not = _trial()
        if self._why_not not in ("", MISSING, TOO_OLD):
            self._next_trial = time.monotonic() + RETRY_SECONDS
        self._known.set()


why_no_bots = Availability()


def _trial() -> str:
    try:
        trial = subprocess.run(
            [sys.executable, "-P", "-c", TRIAL],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            timeout=TRIAL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return "Bots can't play just now: their engine hangs when it starts."
    except OSError as error:
        return f"Bots can't play just now: their engine couldn't be started ({error.strerror})."
    if trial.returncode == 0:
        return ""
    if trial.returncode == -signal.SIGILL:
        return TOO_OLD
    if b"No module named 'bg" in trial.stderr:
        return MISSING
    logger.error(
        "The engine exited with status %s. %s", trial.returncode, trial.stderr.decode(errors="replace")
    )
    return "Bots can't play here: their engine crashes when it starts. The server's log has the details."

"""Whether the engine can run on this machine."""

import logging
import os
import signal
import subprocess
import sys
from functools import cache

logger = logging.getLogger(__name__)

TRIAL = """
from matches.backgammon import Match
from matches.bots import search
search.rank(Match(1).open((2, 1)), 0)
"""
TRIAL_SECONDS = 60


@cache
def why_no_bots() -> str:
    """Words for a player, or nothing if bots can play. The first call blocks while it tries the engine."""
    try:
        trial = subprocess.run(
            [sys.executable, "-P", "-c", TRIAL],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            timeout=TRIAL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return "Bots can't play here: their engine hangs when it starts."
    if trial.returncode == 0:
        return ""
    if trial.returncode == -signal.SIGILL:
        return "Bots can't play here: their engine needs a processor with AVX2, which this server lacks."
    if b"No module named 'bg" in trial.stderr:
        return (
            "Bots can't play here: their engine isn't installed. "
            "The site's host can add it with the `bots` extra, which needs a C++ compiler."
        )
    logger.error(
        "The engine exited with status %s. %s", trial.returncode, trial.stderr.decode(errors="replace")
    )
    return "Bots can't play here: their engine crashes when it starts. The server's log has the details."

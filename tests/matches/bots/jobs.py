"""Things for an engine process to do."""

import os
import re
import signal
import time
from pathlib import Path


def hang(marker):
    """Like a loop in the engine's C++, this never lets go of the interpreter."""
    Path(marker).write_text(str(os.getpid()))
    re.match(r"(a+)+$", "a" * 99 + "b")


def hang_once(marker):
    if not Path(marker).exists():
        hang(marker)
    return os.getpid()


def crash_once(marker):
    if not Path(marker).exists():
        Path(marker).write_text(str(os.getpid()))
        os.kill(os.getpid(), signal.SIGKILL)
    return os.getpid()


def take_a_moment():
    started = time.monotonic()
    time.sleep(0.04)
    return started, os.getpid()

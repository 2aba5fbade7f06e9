"""Importing a results file into a club's ladder by command, and how long another writer waits meanwhile."""

import os
import sqlite3
import subprocess
import time
from pathlib import Path
from statistics import quantiles
from typing import Any

from tests.harness.simulated_play import simulated_file
from tests.harness.site import COMMAND, empty_site

SIZES = (1_000, 40), (100_000, 2_000)


def run() -> dict[str, Any]:
    figures = {}
    for results, players in SIZES:
        with empty_site(os.environ.get("DATABASE_URL", "")) as settings:
            file = Path(settings["GAMMONCHAIN_DATA"], "results.csv")
            file.write_text(simulated_file(results, players))
            subprocess.run([*COMMAND, "migrate", "-v0"], env=os.environ | settings, check=True)
            figures[f"{results:,} results"] = {
                "import": _timed(settings, "import", "club", str(file), "--yes", "--create=Club"),
                "again": _timed(settings, "import", "club", str(file), "--yes"),
                "undo": _timed(settings, "undo_import", "club", "1"),
            }
    return figures


def _timed(settings: dict[str, str], *arguments: str) -> dict[str, float]:
    """On SQLite, it asks for the write lock 20 times a second, as moves in live matches would."""
    began, before, waits = time.monotonic(), os.times(), []
    database = Path(settings["GAMMONCHAIN_DATA"], "gammonchain.sqlite3")
    with subprocess.Popen(
        [*COMMAND, *arguments], env=os.environ | settings, stdout=subprocess.DEVNULL
    ) as job:
        if not settings["DATABASE_URL"]:
            writer = sqlite3.connect(database, timeout=30, isolation_level=None)
            while job.poll() is None:
                asked = time.monotonic()
                writer.executescript("BEGIN IMMEDIATE; COMMIT")
                waits.append(1000 * (time.monotonic() - asked))
                time.sleep(0.05)
            writer.close()
    if job.returncode:
        raise RuntimeError(f"{arguments[0]} failed.")
    figures = {"seconds": time.monotonic() - began, "cpu_seconds": sum(os.times()[2:4]) - sum(before[2:4])}
    if len(waits) > 1:
        figures |= {"wait_p95_ms": quantiles(waits, n=20, method="inclusive")[-1], "wait_max_ms": max(waits)}
    return {name: round(value, 1) for name, value in figures.items()}

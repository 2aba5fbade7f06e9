"""Audits the exports of two demo sites, one ten times the size of the other, on one core."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from matches.fairness.published import RECORDS
from matches.fairness.record import read_record
from tests.harness.site import COMMAND, empty_site

LENGTH = 7
SIZES = (20, 200)
GOAL = 5
"""Matches a second. No other program reads these records, so the ratio is to this."""
# Linux counts kilobytes.
_BYTES = 1 if sys.platform == "darwin" else 1024


def run() -> dict[str, Any]:
    sites = [measure(size) for size in SIZES]
    return {"sites": sites, "ratio": round(sites[-1]["matches_per_cpu_second"] / GOAL, 2)}


def measure(matches: int) -> dict[str, Any]:
    with empty_site("") as settings:
        export = Path(settings["GAMMONCHAIN_DATA"], "export")
        _cost(["demo", "--matches", str(matches), "--length", str(LENGTH)], settings)
        exporting, _ = _cost(["export", str(export)], settings)
        seconds, megabytes = _cost(["audit", str(export), "--jobs", "1"], settings)
        events = sum(len(read_record(path.read_bytes()).events) for path in (export / RECORDS).iterdir())
    return {
        "matches": matches,
        "events": events,
        "export_cpu_seconds": round(exporting, 2),
        "cpu_seconds": round(seconds, 2),
        "matches_per_cpu_second": round(matches / seconds, 1),
        "peak_megabytes": round(megabytes, 1),
    }


def _cost(arguments: list[str], settings: dict[str, str]) -> tuple[float, float]:
    """The CPU time and peak memory of a whole command, which must succeed."""
    with subprocess.Popen([*COMMAND, *arguments], env=os.environ | settings, stdout=sys.stderr) as command:
        _, status, usage = os.wait4(command.pid, 0)
    if status:
        raise RuntimeError(f"gammonchain {arguments[0]} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _BYTES / 1e6

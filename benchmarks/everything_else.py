"""The pages and commands that no other benchmark times, on the same large and small sites as `pages`."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

import django

from benchmarks.pages import SIZES
from tests.harness.site import COMMAND, empty_site, free_port, serving


def run() -> dict[str, Any]:
    large, small = (_measure(*size) for size in SIZES.values())
    return {"sizes": list(SIZES.values()), "ms": {name: [large[name], small[name]] for name in large}}


def _measure(players: int, results: int) -> dict[str, float]:
    with empty_site("") as site:
        call = partial(subprocess.check_output, env={**os.environ, **site})
        figures: dict[str, float] = json.loads(
            call([sys.executable, "-m", __name__, str(players), str(results)])
        )
        backup = f"{site['GAMMONCHAIN_DATA']}/backup"

        def start_and_stop() -> None:
            with serving(free_port(), site):
                pass

        return figures | {
            "serve, started and stopped": _ms(start_and_stop),
            "backup": _ms(lambda: call([*COMMAND, "backup", backup])),
            "restore": _ms(lambda: call([*COMMAND, "restore", backup, "--replace"])),
        }


def _ms(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return round(1000 * (time.perf_counter() - began), 1)


if __name__ == "__main__":
    django.setup()
    from benchmarks.large_site import fill_site

    visits = fill_site(*map(int, sys.argv[1:]))
    print(json.dumps({name: median(_ms(visit) for _ in range(5)) for name, visit in visits.items()}))

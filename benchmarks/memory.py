"""The web process's memory while thousands of matches are played, finished and looked at."""

import asyncio
import os
import sys
from typing import Any
from urllib.request import Request, urlopen

import django
import psutil

from tests.harness.site import empty_site, free_port, serving

AT_ONCE, SAMPLES, ACTIONS = 4, 16, 8
# While its caches fill, a process adds some 15 kB a match.
LEVEL_KB = 1.5


def run(matches: int = 8000) -> dict[str, Any]:
    """A process keeps the dice chains of its last 4,096 matches, so it takes more to show a level."""
    with empty_site("") as settings, serving(port := free_port(), settings) as server:
        os.environ.update(settings)
        django.setup()
        held, each = {}, matches // SAMPLES
        for played in range(0, each * SAMPLES, each):
            asyncio.run(_play(port, range(played, played + each)))
            held[played + each] = round(psutil.Process(server.pid).memory_info().rss / 2**20, 1)
            print(f"{played + each} matches: {held[played + each]} MB", file=sys.stderr)
    late = list(held.values())[-1 - SAMPLES // 4 :]
    growth = round(1024 * (late[-1] - late[0]) / (each * SAMPLES // 4), 1)
    return {"mb_after_matches": held, "kb_a_match_in_the_last_quarter": growth, "level": growth < LEVEL_KB}


async def _play(port: int, seeds: range) -> None:
    from matches.live.database import in_database
    from tests.harness.crowd import Party

    waiting = iter(seeds)

    async def keep_a_table_busy() -> None:
        for seed in waiting:
            party = await in_database(Party, 3, seed)
            await party.sit_down([port, port])
            await party.play(until=lambda party: party.actions >= ACTIONS)
            await party.resign()
            await party.leave()
            for page in ("", "/outcome", "/replay"):
                await asyncio.to_thread(_read, f"http://127.0.0.1:{port}/match/{party.match.id}{page}", seed)

    await asyncio.gather(*(keep_a_table_busy() for _ in range(AT_ONCE)))


def _read(address: str, browser: int) -> None:
    with urlopen(Request(address, headers={"Cookie": f"csrftoken={browser:032}"})) as page:
        page.read()

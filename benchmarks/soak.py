"""Two servers on one PostgreSQL under load, killed and restarted again and again. Nothing may be lost."""

import asyncio
import os
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import django

from benchmarks.postgres import Cluster, cluster
from benchmarks.site import COMMAND, empty_site, free_port, serving

MATCHES_AT_ONCE = 12
FAULTS = ("kill one server", "restart PostgreSQL", "kill both servers", "crash PostgreSQL")


def run(faults: int = 52) -> dict[str, Any]:
    with cluster() as postgresql, empty_site(postgresql.url) as settings, ExitStack() as running:
        os.environ.update(settings)
        django.setup()
        soak = Soak(postgresql, running)
        asyncio.run(asyncio.wait_for(soak.play(faults), 120 + 30 * faults))
        figures = soak.inspect()
    if any(figures["wrong"].values()):
        sys.exit(f"The soak failed: {figures}")
    return figures


class Soak:
    def __init__(self, postgresql: Cluster, running: ExitStack) -> None:
        self.postgresql, self.running, self.random = postgresql, running, Random(1)
        self.servers = {port: running.enter_context(serving(port, {})) for port in (free_port(), free_port())}
        self.parties: list[Any] = []
        self.faults: Counter[str] = Counter()
        self.calm = False

    async def play(self, faults: int) -> None:
        async with asyncio.TaskGroup() as tasks:
            for _ in range(MATCHES_AT_ONCE):
                tasks.create_task(self._keep_a_table_busy())
            for number in range(faults):
                await self._let_them_play()
                await asyncio.to_thread(self._strike, FAULTS[number % len(FAULTS)])
            self.calm = True

    def inspect(self) -> dict[str, Any]:
        from django.db import connection

        from matches.models import ChainEntry, Match
        from ratings.models import Result

        connection.close()
        stored = {match.pk: match for match in Match.objects.all()}
        played = [(party, stored[party.match.id]) for party in self.parties]
        results = Counter(Result.objects.values_list("match_id", flat=True))
        with TemporaryDirectory() as folder:
            steps = [
                subprocess.run([*COMMAND, name, folder], stdout=sys.stderr) for name in ("export", "audit")
            ]
        return {
            "faults": dict(self.faults),
            "matches": len(played),
            "acknowledged_actions": sum(party.actions for party in self.parties),
            "records": ChainEntry.objects.exclude(match=None).count(),
            "wrong": {
                # Each party has checked that every event it was ever shown leads to its head.
                "logs_that_differ": sum(match.table.log != party.log for party, match in played),
                "not_rated_exactly_once": sum(results[match.pk] != 1 for _, match in played),
                "forfeited_or_aborted": sum(match.ending != "finished" for _, match in played),
                "export_or_audit_failed": sum(step.returncode != 0 for step in steps),
            },
        }

    async def _keep_a_table_busy(self) -> None:
        from django.contrib.sessions.backends.base import UpdateError
        from django.db import Error

        from benchmarks.live.crowd import Party
        from matches.live.database import in_database

        while not self.calm:
            try:
                # The shortest bank there is, so that an outage that counted would soon show.
                party = await in_database(Party, 1, self.random.getrandbits(32), clock="fast")
            except (Error, UpdateError):
                await asyncio.sleep(0.5)
                continue
            self.parties.append(party)
            await party.play_through_faults(list(self.servers), pace=0.1)
            await party.leave()

    async def _let_them_play(self) -> None:
        """Every fault strikes a site that is back at work."""
        goal = sum(party.actions for party in self.parties) + self.random.randint(50, 200)
        while sum(party.actions for party in self.parties) < goal:
            await asyncio.sleep(0.02)

    def _strike(self, fault: str) -> None:
        self.faults[fault] += 1
        if fault.endswith("PostgreSQL"):
            self.postgresql.control("restart", "-m", "fast" if fault.startswith("restart") else "immediate")
            return
        ports = self.random.sample(list(self.servers), 2 if "both" in fault else 1)
        for port in ports:
            self.servers[port].kill()
            self.servers[port].wait()
        for port in ports:
            self.servers[port] = self.running.enter_context(serving(port, {}))

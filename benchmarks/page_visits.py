"""Gets one site ready for the pages benchmark, and says what to ask it for."""

import time
from datetime import date, timedelta
from typing import Any

from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from ratings.history.jobs import run_history_job
from ratings.models import Ladder, Player
from ratings.views.leaderboard import PAGE
from tests.harness.large_ladder import fill, key_of


def prepare(players: int, results: int) -> dict[str, Any]:
    call_command("migrate", verbosity=0)
    fill(players, results)
    if connection.vendor == "postgresql":  # What autovacuum would have done as the site grew.
        connection.cursor().execute("VACUUM ANALYZE")
    ladder, seconds = Ladder.objects.online(), {}
    ladder.snapshots.create(day=(day := ladder.as_of - timedelta(days=100)))
    for study in "past standings", "forecast scores":
        began = time.process_time()
        run_history_job()
        seconds[study] = round(time.process_time() - began, 1)
    return {"pages": visit(addresses(players, results, day)), "worker_cpu_seconds": seconds}


def addresses(players: int, results: int, day: date) -> dict[str, str]:
    busiest, usual, deep = key_of(1), key_of(players // 10), players // 2 // PAGE
    return {
        "leaderboard": "/leaderboard",
        "leaderboard, deep": f"/leaderboard?page={deep}",
        "leaderboard, last": f"/leaderboard?page={players}",
        "leaderboard, filtered and deep": f"/leaderboard?minGames=10&active=90&provisional=hide&page={deep}",
        "leaderboard, 7+ games and deep": f"/leaderboard?minGames=7&page={deep}",
        "leaderboard, past day and deep": f"/leaderboard?date={day}&page={deep}",
        "search": f"/leaderboard?q={Player.objects.get(pub=usual).folded[:4]}",
        "search, one letter": "/leaderboard?q=k",
        "search inside names": "/leaderboard?q=ado&inside=1",
        "profile": f"/player/{usual}",
        "profile, busiest": f"/player/{busiest}",
        "ledger, busiest": f"/player/{busiest}/ledger",
        "head to head": f"/player/{usual}/opponents",
        "head to head, busiest": f"/player/{busiest}/opponents",
        "matches": "/matches",
        "matches, deep": f"/matches?before={results // 2}",
        "explainer": "/ratings",
        "forecasts": "/ratings/model",
        "API leaderboard": "/api/leaderboard",
        "API leaderboard, deep": f"/api/leaderboard?offset={players // 2}",
        "API player, busiest": f"/api/player/{busiest}",
    }


def visit(pages: dict[str, str]) -> dict[str, Any]:
    client, visited = Client(headers={"host": "localhost"}), {}
    for page, address in pages.items():
        client.get(address)
        with CaptureQueriesContext(connection) as queries:
            client.get(address)
        visited[page] = {"address": address, "queries": len(queries)}
    return visited

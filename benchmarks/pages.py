"""The ladder's pages and API calls over HTTP, on a large site and on one a hundredth of its size."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from statistics import median
from typing import Any

import django

from benchmarks.postgres import PG_CTL, cluster
from benchmarks.site import empty_site, free_port, serving

SIZES = {"large": (100_000, 1_000_000), "small": (1000, 10_000)}
TARGET_MS = 20
WARM_UPS, ROUNDS = 3, 41


def run() -> dict[str, Any]:
    figures = {"sqlite": measure("")}
    if PG_CTL:
        with cluster() as server:
            figures["postgresql"] = measure(server.url)
    slowest = max(page["large_ms"] for each in figures.values() for page in each["pages"].values())
    # No peer serves these pages, so the ratio is the target over the slowest of them.
    return {**figures, "ratio": round(TARGET_MS / slowest, 2)}


def measure(postgresql: str) -> dict[str, Any]:
    with ExitStack() as stack:
        sites = {size: stack.enter_context(empty_site(postgresql)) for size in SIZES}
        prepared = {size: _in_child(settings, *SIZES[size]) for size, settings in sites.items()}
        return {"pages": time_pages(sites, prepared), "worker_seconds": prepared["large"]["worker_seconds"]}


def time_pages(sites: Mapping[str, Mapping[str, str]], prepared: Mapping[str, Any]) -> dict[str, Any]:
    """The two sites take turns, request by request, so that other load weighs on both alike."""
    times: dict[str, dict[str, list[float]]] = {}
    with ExitStack() as stack:
        connections = {}
        for size, settings in sites.items():
            stack.enter_context(serving(port := free_port(), settings))
            connections[size] = stack.enter_context(closing(HTTPConnection("127.0.0.1", port)))
        for _ in range(WARM_UPS + ROUNDS):
            for page in prepared["large"]["pages"]:
                for size, connection in connections.items():
                    taken = _get(connection, prepared[size]["pages"][page]["address"])
                    times.setdefault(page, {}).setdefault(size, []).append(taken)
    figures = {}
    for page, taken_by in times.items():
        large, small = (median(taken_by[size][WARM_UPS:]) for size in SIZES)
        figures[page] = {
            "large_ms": round(large, 1),
            "small_ms": round(small, 1),
            "growth": round(large / small, 2),
            "queries": [prepared[size]["pages"][page]["queries"] for size in SIZES],
        }
    return figures


def _get(connection: HTTPConnection, address: str) -> float:
    began = time.perf_counter()
    connection.request("GET", address)
    with connection.getresponse() as response:
        response.read()
    if response.status != 200:
        raise RuntimeError(f"{address} answered {response.status}.")
    return 1000 * (time.perf_counter() - began)


def _in_child(settings: Mapping[str, str], players: int, results: int) -> Any:
    """A process can set Django up for only one database."""
    print(f"Filling a site with {players:,} players and {results:,} results.", file=sys.stderr)
    command = [sys.executable, "-m", __name__, str(players), str(results)]
    return json.loads(subprocess.check_output(command, env={**os.environ, **settings}))


if __name__ == "__main__":
    django.setup()
    from benchmarks.page_visits import prepare

    print(json.dumps(prepare(*map(int, sys.argv[1:]))))

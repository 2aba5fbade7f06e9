"""The rating engine beside riix, openskill and glicko2, and `gammonchain rate` beside a plain loop."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from ratings.engine import PRESETS
from ratings.engine.archive import Archive
from ratings.engine.forecasts import forecast, pairs, split
from ratings.engine.history import rate_history
from ratings.engine.scores import losses
from ratings.engine.tuning import tune
from ratings.sheets import read_results

ROOT = Path(__file__).resolve().parent.parent
FOOTBALL = ROOT.parent / "shared" / "data" / "results" / "football.csv"
ELO_KS = 2, 4, 8, 12, 16, 24, 32, 40, 48, 64
SLOW_PEERS_RATE = 30_000


def run() -> dict[str, Any]:
    if not all(map(find_spec, ["riix", "openskill", "glicko2"])):
        subprocess.run(["make", ".venv/bench-ready"], cwd=ROOT, stdout=sys.stderr, check=True)
        sys.path.append(str(ROOT / ".venv" / "bench"))
    # First, because a child's peak memory starts from its parent's.
    from_file = file_to_standings()
    in_memory = results_per_second(simulated(300_000, 3000))
    log_loss = {"simulated": forecast_quality(simulated(107_143, 3000), None)}
    if FOOTBALL.exists():
        log_loss["football"] = forecast_quality(read_results(FOOTBALL).archive, date(2011, 3, 1))
    return {"ratio": in_memory["ratio"], "in_memory": in_memory, "from_file": from_file, "log_loss": log_loss}


def simulated_duels(count: int, players: int) -> tuple[Any, Any, Any]:
    """Days, winners and losers over ten years. Skill drifts, and some play far more than others."""
    chance = np.random.default_rng(1)
    activity = chance.lognormal(0, 1, players)
    a, b = chance.choice(players, (2, count), p=activity / activity.sum())
    b[a == b] = (b[a == b] + 1) % players
    days = np.arange(count) * 3650 // count
    skill = chance.normal(0, 0.8, players) + chance.normal(0, 0.05, (122, players)).cumsum(axis=0)
    won = skill[days // 30, a] - skill[days // 30, b] > chance.logistic(size=count)
    return date(2016, 1, 1).toordinal() + days, np.where(won, a, b), np.where(won, b, a)


def simulated(count: int, players: int) -> Archive[int]:
    days, winners, losers = simulated_duels(count, players)
    entry, seated = np.arange(2 * count), np.column_stack([winners, losers]).ravel()
    return Archive.of_entries(
        range(players), entry // 2, days.repeat(2), np.ones(2 * count), entry % 2, entry % 2, seated
    )


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def results_per_second(archive: Archive[Any]) -> dict[str, Any]:
    """The best of three, in turns. The ratio is of the default preset, with its two passes."""
    from .rating_peers import PEERS

    runs: dict[str, tuple[int, Callable[[], object]]] = {
        f"gammonchain {name}": (len(archive), partial(_standings, archive, name)) for name in PRESETS
    }
    for name, peer in PEERS.items():
        part = archive if "Elo" in name else archive.first(SLOW_PEERS_RATE)
        runs[name] = len(part), partial(peer(part), False)
    speeds = dict.fromkeys(runs, 0)
    for _ in range(3):
        for name, (count, work) in runs.items():
            speeds[name] = max(speeds[name], round(count / seconds(work)))
    ratio = speeds["gammonchain backgammon"] / max(speeds[name] for name in PEERS)
    return {"ratio": round(ratio, 2), "results": len(archive), "results_per_second": speeds}


def _standings(archive: Archive[Any], preset: str) -> None:
    rate_history(archive, PRESETS[preset]).standings()


def forecast_quality(archive: Archive[Any], test_from: date | None) -> dict[str, Any]:
    from .rating_peers import PEERS, riix_elo

    start, outcomes = split(archive, test_from), pairs(archive, 0).outcome
    started = time.process_time()
    tuned = tune(archive.first(start))
    tuning = time.process_time() - started
    ours = {
        f"gammonchain {name}": forecast(archive, settings, start).scores().log_loss
        for name, settings in {"tuned": tuned, **PRESETS}.items()
    }
    theirs = {name: losses(peer(archive)(True), outcomes) for name, peer in PEERS.items()}
    elos = (losses(riix_elo(archive, k)(True), outcomes) for k in ELO_KS)
    theirs["riix Elo, tuned"] = min(elos, key=lambda loss: loss[:start].mean())
    scores = ours | {name: float(loss[start:].mean()) for name, loss in theirs.items()}
    return {
        "tuned_on": start,
        "tuning_seconds": round(tuning, 1),
        "scored_on": len(archive) - start,
        **{name: round(score, 4) for name, score in scores.items()},
    }


def file_to_standings(count: int = 1_000_000) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "simulated.csv")
        with path.open("w") as file:
            file.write("date,winner,loser\n")
            for day, winner, loser in zip(*simulated_duels(count, 10_000), strict=True):
                file.write(f"{date.fromordinal(day)},Player {winner},Player {loser}\n")
        rate = [ROOT / "manage.py", "rate", path, "--json"]
        # This run also fills numba's cache. Without the bounds, the preset is the baseline's model.
        same_model, _, _ = _child([*rate, "--preset=glicko2", "--set=rd_floor=1", "--set=rd_ceiling=1000"])
        theirs, their_seconds, _ = _child([ROOT / "benchmarks" / "plain_glicko.py", path])
        _, our_seconds, megabytes = _child(rate)
    return {
        "ratio": round(their_seconds / our_seconds, 2),
        "results": count,
        "rate_seconds": round(our_seconds, 2),
        "plain_loop_seconds": round(their_seconds, 2),
        "rate_peak_mb": round(megabytes),
        "largest_rating_difference": max(abs(same_model[name] - theirs[name]) for name in theirs),
    }


def _child(arguments: list[Any]) -> tuple[dict[str, float], float, float]:
    """The ratings that a script prints, with its CPU seconds and peak megabytes."""
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as child:
        assert child.stdout
        ratings = {line["name"]: line["rating"] for line in json.load(child.stdout)}
        _, _, usage = os.wait4(child.pid, 0)
    return (
        ratings,
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3),
    )

"""Simulated leagues for the engine's tests."""

import csv
import random
from datetime import date, timedelta
from itertools import groupby
from pathlib import Path

from ratings.engine import Side
from ratings.engine.archive import Result

HERE = Path(__file__).parent
LINEUPS = [(1, 1)] * 5 + [(2, 2), (1, 2), (1, 1, 1), (1, 1, 1, 1), (2, 1, 3, 1, 1)]


def rows(name):
    with (HERE / name).open() as file:
        return list(csv.DictReader(file))


def recorded_league():
    results = []
    for _, group in groupby(rows("league.csv"), lambda row: row["result"]):
        entries = list(group)
        teams = [list(team) for _, team in groupby(entries, lambda row: row["team"])]
        sides = [Side([row["player"] for row in team], int(team[0]["place"])) for team in teams]
        results.append(Result(date.fromisoformat(entries[0]["date"]), sides, int(entries[0]["length"])))
    return results


def random_league(seed, count=250, spread=1.0, lineups=LINEUPS, gaps=(0, 0, 1, 3, 9, 20)):
    """Players come and go, a few return, and some results are drawn. `spread` is how much skill matters."""
    chance, day, results = random.Random(seed), date(2020, 11, 20), []
    skill = [chance.gauss(0, spread) for _ in range(60)]
    for number in range(count):
        day += timedelta(chance.choice(gaps))
        newest = 12 + 48 * number // count
        present = sorted({0, 1, 2, *range(newest - 9, newest), chance.randrange(newest)})
        lineup = chance.choice(lineups)
        seated = iter(chance.sample(present, sum(lineup)))
        teams = [[next(seated) for _ in range(size)] for size in lineup]
        form = [round(sum(skill[p] for p in team) / len(team) + chance.gauss(0, 1), 1) for team in teams]
        sides = [Side(team, -level) for team, level in zip(teams, form, strict=True)]
        results.append(Result(day, sides, chance.choice([0, 1, 3, 7, 11])))
    return results

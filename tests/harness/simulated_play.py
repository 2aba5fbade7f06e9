"""Simulated backgammon players, who win by the FIBS formula. Each history comes with their true strengths."""

import random
from datetime import date, timedelta
from math import sqrt

from ratings.engine import Side
from ratings.engine.archive import Archive, Result

START = date(2025, 1, 1)
SPREAD = 150
DAYS = 3650
Simulated = tuple[Archive[int], list[float]]


def new_site(seed: int, players: int = 1000, each: int = 10) -> Simulated:
    """A first month, in which newcomers meet at random for 1 to 7 points."""
    dice, count = random.Random(seed), players * each // 2
    strengths = [dice.gauss(1500, SPREAD) for _ in range(players)]
    results = []
    for number in range(count):
        day, pair = START + timedelta(30 * number // count), dice.sample(range(players), 2)
        results.append(_match(dice, strengths, pair, day, dice.choice((1, 3, 5, 7))))
    return Archive.of(results), strengths


def weekly_knockouts(seed: int, members: int = 30, weeks: int = 104) -> Simulated:
    """Each week 16 of a club's members play a knockout of 7-point matches."""
    dice = random.Random(seed)
    strengths = [dice.gauss(1500, SPREAD) for _ in range(members)]
    results = []
    for week in range(weeks):
        field = dice.sample(range(members), 16)
        while len(field) > 1:
            results.append(_match(dice, strengths, field[:2], START + timedelta(weeks=week), 7))
            field = [*field[2:], *results[-1].sides[0].players]
    return Archive.of(results), strengths


def simulated_file(results: int, players: int) -> str:
    """Ten years of duels, in which a fifth of the players are active at a time."""
    chance, active, rows = random.Random(1), max(8, players // 5), ["date,winner,loser,length"]
    for number in range(results):
        first = (players - active) * number // (results - 1)
        winner, loser = chance.sample(range(first, first + active), 2)
        day = date(2010, 1, 1) + timedelta(DAYS * number // results)
        rows.append(f"{day},Simulated {winner},Simulated {loser},{chance.choice((1, 3, 7))}")
    return "\n".join(rows)


def _match(
    dice: random.Random, strengths: list[float], pair: list[int], day: date, length: int
) -> Result[int]:
    """The winner is listed first."""
    lead = strengths[pair[0]] - strengths[pair[1]]
    winner, loser = pair if dice.random() < 1 / (1 + 10 ** (-lead * sqrt(length) / 2000)) else pair[::-1]
    return Result(day, [Side([winner], 1), Side([loser], 2)], length)

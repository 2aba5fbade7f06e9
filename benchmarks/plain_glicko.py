"""The baseline for `gammonchain rate`: textbook Glicko-2 in a plain loop over a date,winner,loser file.

It makes one pass, with no idle growth or recalibration, and checks nothing. `python plain_glicko.py FILE`.
"""

import csv
import json
import sys
from math import exp, log, pi, sqrt
from pathlib import Path

SCALE, TAU = 173.7178, 0.5
Player = tuple[float, float, float]


def updated(player: Player, opponent: Player, score: float) -> Player:
    mu, phi, sigma = player
    g = 1 / sqrt(1 + 3 * opponent[1] ** 2 / pi**2)
    expected = 1 / (1 + exp(-g * (mu - opponent[0])))
    v = 1 / (g * g * expected * (1 - expected))
    delta2, spread, start = (v * g * (score - expected)) ** 2, phi * phi + v, log(sigma * sigma)

    def f(x: float) -> float:
        e = exp(x)
        return e * (delta2 - spread - e) / (2 * (spread + e) ** 2) - (x - start) / (TAU * TAU)

    a, b = start, log(delta2 - spread) if delta2 > spread else start - TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > 1e-6:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    sigma = exp(a / 2)
    phi2 = 1 / (1 / (phi * phi + sigma * sigma) + 1 / v)
    return mu + phi2 * g * (score - expected), sqrt(phi2), sigma


def main() -> None:
    players: dict[str, Player] = {}
    new = 0.0, 350 / SCALE, 0.06
    with Path(sys.argv[1]).open(newline="") as file:
        rows = csv.reader(file)
        next(rows)
        for _, winner, loser in rows:
            won, lost = players.get(winner, new), players.get(loser, new)
            players[winner], players[loser] = updated(won, lost, 1), updated(lost, won, 0)
    print(json.dumps([{"name": name, "rating": 1500 + SCALE * mu} for name, (mu, _, _) in players.items()]))


if __name__ == "__main__":
    main()

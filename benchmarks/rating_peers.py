"""PyPI's rating libraries, each driven as its own documentation shows."""

from collections.abc import Callable
from typing import Any

import glicko2
import numpy as np
from openskill.models import PlackettLuce
from riix.models.elo import Elo
from riix.models.glicko2 import Glicko2
from riix.utils import MatchupDataset

from ratings.engine import Rating, win_chance
from ratings.engine.archive import Archive
from ratings.engine.columns import Floats

# Rates all the duels. If told to forecast, it returns the first side's chance before each.
Run = Callable[[bool], Floats]


def _duels(archive: Archive[Any]) -> tuple[Any, Floats]:
    places = archive.columns.place.reshape(-1, 2)
    return archive.columns.player.reshape(-1, 2).astype(int), (1 + np.sign(places[:, 1] - places[:, 0])) / 2


def _riix(model: Any, archive: Archive[Any], steps: Any, **options: Any) -> Run:
    players, outcomes = _duels(archive)
    dataset = MatchupDataset.init_from_arrays(steps - steps[0], players, outcomes, archive.players)
    return lambda forecasts: model(archive.players, **options).fit_dataset(dataset, forecasts)


def riix_elo(archive: Archive[Any], k: float = 32) -> Run:
    return _riix(Elo, archive, archive.columns.day, k=k)


def riix_batched_elo(archive: Archive[Any]) -> Run:
    return _riix(Elo, archive, archive.columns.day, update_method="batched")


def riix_glicko2(archive: Archive[Any]) -> Run:
    return _riix(Glicko2, archive, archive.columns.day // 7)


def openskill(archive: Archive[Any]) -> Run:
    duels = list(zip(*(column.tolist() for column in _duels(archive)), strict=True))

    def run(forecasts: bool) -> Floats:
        model, chances = PlackettLuce(), []
        ratings = [model.rating() for _ in archive.players]
        for (a, b), score in duels:
            teams = [[ratings[a]], [ratings[b]]]
            if forecasts:
                chances.append(model.predict_win(teams)[0])
            [ratings[a]], [ratings[b]] = model.rate(teams, ranks=[1 - score, score])
        return np.array(chances)

    return run


def pypi_glicko2(archive: Archive[Any]) -> Run:
    """It has no forecast of its own, so it is given Glickman's."""
    duels = list(zip(*(column.tolist() for column in _duels(archive)), strict=True))

    def run(forecasts: bool) -> Floats:
        players, chances = [glicko2.Player() for _ in archive.players], []
        for (a, b), score in duels:
            first, second = (players[a].rating, players[a].rd), (players[b].rating, players[b].rd)
            if forecasts:
                chances.append(win_chance([Rating(*first)], [Rating(*second)]))
            players[a].update_player([second[0]], [second[1]], [score])
            players[b].update_player([first[0]], [first[1]], [1 - score])
        return np.array(chances)

    return run


PEERS: dict[str, Callable[[Archive[Any]], Run]] = {
    "riix Elo": riix_elo,
    "riix Elo, batched": riix_batched_elo,
    "riix Glicko-2": riix_glicko2,
    "openskill": openskill,
    "glicko2": pypi_glicko2,
}

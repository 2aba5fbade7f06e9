"""The two passes of recalibration, each a rating loop over an archive."""

import sys
from copy import copy
from dataclasses import fields
from operator import attrgetter
from typing import Any

import numpy as np

from .archive import Archive
from .columns import Floats
from .confidence import Confidence
from .lineups import MAX_SIDES, length_weight, table_weight
from .rating_loop import Career, Sheets, rate_all
from .settings import Settings

# Plain Python rates about this many entries in the time it takes to import numba and load the compiled loop.
COMPILE_ABOVE = 30_000
CAREER = np.dtype([(f.name, "f8" if f.type is float else "i4") for f in fields(Career)], align=True)
NOTHING = np.empty(0)


def _compiles(work: int) -> bool:
    return work > COMPILE_ABOVE or f"{__package__}.compiled" in sys.modules


def _unplayed(players: int, settings: Settings) -> Any:
    careers = np.zeros(players, CAREER)
    careers["rating"], careers["rd"] = settings.start_rating, settings.start_rd
    careers["volatility"] = settings.start_volatility
    return careers


class RatingPass:
    """Everyone's career after the first `done` results. `work` is the entries that the caller will rate."""

    def __init__(self, archive: Archive[Any], settings: Settings, work: int) -> None:
        self.archive, self.settings, self.work, self.done = archive, settings, work, 0
        self.careers = _unplayed(len(archive.players), settings)
        lengths = range(archive.columns.length.max(initial=0) + 1)
        self.sheets = Sheets(
            length_weights=np.array([length_weight(settings, length) for length in lengths]),
            table_weights=np.array([0, 0, *(table_weight(settings, n) for n in range(2, MAX_SIDES + 1))]),
            side_rating=np.zeros(MAX_SIDES),
            side_rd=np.zeros(MAX_SIDES),
            pool=np.zeros(2),
            priors=NOTHING,
            shown=NOTHING,
            logits=NOTHING,
            confidence=NOTHING,
            factors=NOTHING,
        )

    def copy(self) -> "RatingPass":
        """Of a second pass, which changes no sheet but the pool from one result to the next."""
        other = copy(self)
        other.careers, other.sheets = self.careers.copy(), self.sheets._replace(pool=self.sheets.pool.copy())
        return other

    def keep_priors(self) -> None:
        """Makes this a first pass, which notes each player's rating after each of their first games."""
        games = np.bincount(self.archive.columns.player, minlength=len(self.careers))
        noted = np.minimum(games, self.settings.calibration_games)
        self.careers["first_prior"] = np.cumsum(noted) - noted
        self.sheets = self.sheets._replace(priors=np.zeros(3 * noted.sum()))

    def learn_confidence(self) -> None:
        """For a first pass, since a second knows each newcomer's future."""
        confidence = np.array(Confidence.at_first(self.settings), float)
        self.sheets = self.sheets._replace(confidence=confidence, factors=np.zeros(len(self.archive)))

    def calibrated_at(self, day: int) -> Any:
        """For each player, the games at which they are calibrated as things stand on `day`, or 0."""
        games, needed = self.careers["games"], self.settings.calibration_games
        retired = day - self.careers["day"] > self.settings.retirement_days
        return np.where(games >= needed, needed, np.where(retired, games, 0))

    def opening(self, day: int) -> Any:
        """The careers with which a second pass begins: those calibrated on `day` are held at their priors."""
        careers = _unplayed(len(self.careers), self.settings)
        careers["held_for"] = games = self.calibrated_at(day)
        held = games > 0
        priors = self.sheets.priors.reshape(-1, 3)[(self.careers["first_prior"] + games - 1)[held]]
        for name, column in zip(("rating", "rd", "volatility"), priors.T, strict=True):
            careers[name][held] = column
        return careers

    def second(self, day: int) -> "RatingPass":
        """The same results again, from that opening."""
        second = RatingPass(self.archive, self.settings, self.work)
        second.careers = self.opening(day)
        second.advance(self.done)
        return second

    def advance(self, stop: int, *, shown: Floats = NOTHING, logits: Floats = NOTHING) -> None:
        sheets, columns = self.sheets._replace(shown=shown, logits=logits), self.archive.columns
        if _compiles(self.work):
            from . import compiled

            compiled.run(self.settings, columns, self.careers, sheets, self.done, stop)
        else:
            careers = [Career(*row) for row in self.careers.tolist()]
            lists = Sheets(*(sheet.tolist() for sheet in sheets))
            rate_all(self.settings, [column.tolist() for column in columns], careers, lists, self.done, stop)
            self.careers[:] = list(map(attrgetter(*CAREER.names or ()), careers))
            for sheet, values in zip(sheets, lists, strict=True):
                sheet[:] = values
        self.done = stop

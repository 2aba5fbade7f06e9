"""Fitting a ladder's settings to its own history."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from .archive import Archive
from .columns import Floats
from .forecasts import forecast, pairs, split
from .lineups import ResultError
from .recalibration import RatingPass
from .scores import logistic, logit, losses
from .settings import DEFAULT, Settings
from .tunables import positions_of, tunables_for, turned, within_limits

# From games of luck to games of skill, and from steady players to fast-changing ones.
START_RDS = 10, 25, 60, 130, 260, 500
VOLATILITIES = 0.015, 0.06, 0.2, 0.6
# Moving a setting this many steps from its given value must gain half a nat, which steadies short histories.
# The starting RD is measured from a middling one instead, because the default is at the top of its range.
HOME_RD = 80
LEEWAY = 1.5
# In nats over the whole history: what a change of model must gain, and what is too little to search on for.
EVIDENCE = 3.0
NEGLIGIBLE = 0.05
NUDGE = 0.02
MAX_ROUNDS = 8


def tune(
    archive: Archive[Any], settings: Settings = DEFAULT, progress: Callable[[], object] = lambda: None
) -> Settings:
    """The settings that best forecast these results, one after another, with the later ones counting more.

    It keeps the period and whether seasons reset. `progress` is called after each of a few hundred trials.
    """
    if not len(archive):
        raise ResultError("There are no earlier results to tune on.")
    # Recalibration hardly moves the best values and would multiply the work, so it is judged last.
    plain = settings.changed(recalibration=False, idle_growth=True, newcomers_follow_pool=False)
    if settings.newcomers_follow_pool:
        plain = plain.changed(start_rating=settings.tier_centre)
    fit = Fit(archive, plain, progress)
    grid = product(START_RDS, VOLATILITIES)
    fit.consider(*(np.array([*np.log(pair), *fit.best[2:]]) for pair in grid))
    fit.search()
    changes: list[dict[str, Any]] = [{"newcomers_follow_pool": True}]
    if archive.columns.first_side[-1] > 2 * len(archive):
        changes += [{"table_weights": weights} for weights in ("golden", "naive", "fractional")]
    for change in changes:
        if (other := fit.given.changed(**change)) != fit.given:
            rival = Fit(archive, other, progress)
            rival.consider(positions_of(fit.settings(), rival.tunables))
            rival.search() if "newcomers_follow_pool" in change else rival.descend()
            if rival.cost < fit.cost - EVIDENCE:
                fit = rival
    best = _centred(archive, fit.settings())
    if settings.recalibration:
        recalibrated, start = best.changed(recalibration=True), split(archive)
        without, with_it = (forecast(archive, each, start) for each in (best, recalibrated))
        if (with_it.scores().log_loss - without.scores().log_loss) * len(without.chance) < EVIDENCE:
            return recalibrated
    return best


def _centred(archive: Archive[Any], settings: Settings) -> Settings:
    """Newcomers who start below the pool pull it down. Starting the founders higher undoes that, for the
    tiers' sake, and moves no forecast unless seasons reset."""
    if not settings.newcomers_follow_pool or settings.season_reset:
        return settings
    whole = RatingPass(archive, settings, len(archive.rows))
    whole.advance(len(archive))
    start = round(settings.start_rating + settings.tier_centre - whole.sheets.pool[0])
    return settings.changed(start_rating=within_limits("start_rating", start))


class Fit:
    """A search for the positions with the least cost: weighted log loss, plus straying from `given`."""

    def __init__(self, archive: Archive[Any], given: Settings, progress: Callable[[], object]) -> None:
        self.archive, self.given, self.progress = archive, given, progress
        self.tunables = tunables_for(archive, given)
        self.low, self.high = np.array([[d.position(d.low), d.position(d.high)] for d in self.tunables]).T
        self.best = positions_of(given, self.tunables)
        self.home = np.array([np.log(HOME_RD), *self.best[1:]])
        result, _, self.chances, self.outcome, _ = pairs(archive, 0)
        self.weight = 2 * (result + 0.5) / len(archive)
        self.cost = np.inf
        self.consider(self.best)

    def settings(self) -> Settings:
        return turned(self.given, self.tunables, self.best, lambda value: float(f"{value:.3g}"))

    def trial(self, positions: Floats) -> Floats:
        """The raw forecasts, so that the fitted ratings can be taken at face value."""
        logits, settings = np.zeros(len(self.outcome)), turned(self.given, self.tunables, positions)
        RatingPass(self.archive, settings, 300 * len(self.archive.rows)).advance(
            len(self.archive), logits=logits
        )
        self.progress()
        return logistic(logits)

    def consider(self, *candidates: Floats) -> float:
        """Keeps the best candidate if it is an improvement, and returns the gain."""
        before = self.cost
        for positions in np.clip(candidates, self.low, self.high):
            chances = self.trial(positions)
            straying = (((positions - self.home) / LEEWAY) ** 2).sum() / 2
            cost = (self.weight * losses(chances, self.outcome)).sum() + straying
            if cost < self.cost:
                self.best, self.cost, self.chances = positions, cost, chances
        return float(before - self.cost)

    def search(self) -> None:
        """A floor or ceiling that touches nobody has no slope to follow, so each is also tried whole."""
        self.descend()
        gain = 0.0
        for tunable, row in enumerate(np.eye(len(self.tunables), dtype=bool)):
            stops = np.linspace(self.low[tunable], self.high[tunable], 7)[1:]
            gain += self.consider(*(np.where(row, stop, self.best) for stop in stops))
        if gain > NEGLIGIBLE:
            self.descend()

    def descend(self) -> None:
        """Fisher scoring, as in logistic regression, with the slopes found by nudging each setting."""
        identity = np.eye(len(self.tunables))
        for _ in range(MAX_ROUNDS):
            nudges, logits = np.where(self.best + NUDGE > self.high, -NUDGE, NUDGE), logit(self.chances)
            slopes = np.array([logit(self.trial(self.best + nudge)) - logits for nudge in np.diag(nudges)])
            slopes /= nudges[:, None]
            downhill = np.einsum("ij,j", slopes, self.weight * (self.outcome - self.chances))
            downhill -= (self.best - self.home) / LEEWAY**2
            free = np.where(downhill > 0, self.best < self.high, self.best > self.low)
            slopes *= free[:, None] * np.sqrt(self.weight * self.chances * (1 - self.chances))
            curvature = np.einsum("ij,kj", slopes, slopes) + identity / LEEWAY**2
            for damping in 0, 2, 20, 200, 2000:
                step = np.linalg.solve(curvature + damping * identity, downhill * free)
                if gain := self.consider(self.best + step / max(1, np.abs(step).max() / 1.5)):
                    break
            if gain < NEGLIGIBLE:
                return

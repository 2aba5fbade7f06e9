"""Rating a whole history from scratch."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, Generic, NamedTuple

import numpy as np

from .archive import Archive, Key
from .columns import Floats
from .confidence import Confidence
from .live import State, calibrating, rating_on
from .rating_loop import Career, settled
from .recalibration import RatingPass
from .results import Rating
from .seasons import tier
from .settings import DEFAULT, Settings


class Standing(NamedTuple):
    name: object
    rating: float
    rd: float
    volatility: float
    conservative: float
    games: int
    wins: int
    provisional: bool
    calibrating: bool
    tier: str


class Ledger(NamedTuple):
    """Rating, RD and volatility for each entry, in the archive's order, from earlier results only.

    On a monthly ladder `before` is the month's start, and `after` the result rated alone.
    """

    before: Floats
    after: Floats


def state_of(row: tuple[Any, ...], settings: Settings) -> State | None:
    """From a row of a pass's careers. None for someone who has yet to play."""
    career = Career(*row)
    if not career.games:
        return None
    month = (Rating(*row[:3]), career.information, career.gain) if settings.monthly else ()
    return State(Rating(*settled(settings, career)), date.fromordinal(career.day), career.games, *month)


def _states(done: RatingPass) -> dict[Any, State]:
    states = (state_of(row, done.settings) for row in done.careers.tolist())
    return {key: state for key, state in zip(done.archive.players, states, strict=True) if state}


@dataclass(frozen=True)
class RatedHistory(Generic[Key]):
    as_of: date
    ledger: Ledger | None
    _final: RatingPass

    @cached_property
    def states(self) -> dict[Key, State]:
        """What to store for everyone who has played: `rating_on` and `apply_result` carry on from it."""
        return _states(self._final)

    @cached_property
    def first_states(self) -> dict[Key, State]:
        """The states without recalibration, from which `Confidence.after` carries on."""
        return _states(self._learnt)

    @property
    def confidence(self) -> Confidence:
        return Confidence(*self._learnt.sheets.confidence.tolist())

    @cached_property
    def _learnt(self) -> RatingPass:
        """A pass of its own, so that those who want only ratings don't pay for it."""
        first = RatingPass(self._final.archive, self._final.settings, self._final.work)
        first.learn_confidence()
        first.advance(self._final.done)
        return first

    def rating(self, player: Key) -> Rating:
        return rating_on(self.states[player], self.as_of, self._final.settings)

    def standings(self) -> list[Standing]:
        """Everyone who has played, as of the history's date, the highest conservative figure first."""
        archive, settings, standings = self._final.archive, self._final.settings, []
        wins = dict(zip(archive.players, archive.wins().tolist(), strict=True))
        for key, state in self.states.items():
            now = self.rating(key)
            new = calibrating(state.games, state.last_played, self.as_of, settings)
            marks = now.provisional, new, tier(now.rating, settings)
            standings.append(Standing(key, *now, now.conservative, state.games, wins[key], *marks))
        return sorted(standings, key=lambda standing: -standing.conservative)


def rate_history(
    archive: Archive[Key], settings: Settings = DEFAULT, as_of: date | None = None, *, ledger: bool = False
) -> RatedHistory[Key]:
    """Rates the results up to and including `as_of`, by default the last one's date.

    With `ledger`, it also keeps what each result did to each of its players.
    """
    as_of = as_of or (archive.day(-1) if len(archive) else date.min)
    archive = archive.until(as_of)
    entries = len(archive.rows)
    final = first = RatingPass(archive, settings, work=entries * (1 + settings.recalibration + ledger))
    if settings.recalibration:
        first.keep_priors()
    shown = np.zeros(6 * entries if ledger else 0)
    first.advance(len(archive), shown=shown)
    if settings.recalibration:
        final = first.second(as_of.toordinal())
    lines = Ledger(*shown.reshape(-1, 2, 3).swapaxes(0, 1)) if ledger else None
    return RatedHistory(as_of, lines, final)

"""What a ladder stores for a player, and how a new result or a new day moves it."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from . import glicko, seasons
from .lineups import ResultError
from .results import Change, Rating, Side, checked, rate_result
from .settings import DEFAULT, Settings


class Turn(StrEnum):
    """Why a player's result has the history rated again."""

    CALIBRATED = "calibrated"
    RETURNED = "returned"
    JOINED = "joined"


class State(NamedTuple):
    """A player just after their last result, before any idle growth; `rating_on` gives what to show.

    On a monthly ladder it also holds their rating as that month began, and the month's sums so far.
    """

    rating: Rating
    last_played: date | None = None
    games: int = 0
    month_start: Rating | None = None
    information: float = 0.0
    gain: float = 0.0


def newcomer(settings: Settings = DEFAULT) -> State:
    return State(Rating(settings.start_rating, settings.start_rd, settings.start_volatility))


def month_of(day: date) -> int:
    return 12 * day.year + day.month - 1


def rating_on(state: State, day: date, settings: Settings = DEFAULT) -> Rating:
    """The rating after the idle growth and season resets between the last result and `day`.

    >>> round(rating_on(State(Rating(1600, 50), date(2026, 1, 1)), date(2026, 7, 1)).rd)
    72
    """
    played, last = checked(state.rating), state.last_played
    if last is None or day <= last:
        return played
    span = last.toordinal(), month_of(last), day.toordinal(), month_of(day)
    return Rating(*seasons.carry_forward(settings, *played, *span), played.volatility)


def apply_result(
    sides: Sequence[Side[State]], day: date, length: int = 1, settings: Settings = DEFAULT
) -> list[list[tuple[State, Change]]]:
    """Each player's new state, and the change to show for this result, side by side, player by player.

    On a monthly ladder the change is this result rated alone from the month's start, while the state counts
    the whole month so far. Unless `needs_recomputation`, the states are those that `rate_history` would give.
    """
    if any(state.last_played and day < state.last_played for side in sides for state in side.players):
        raise ResultError("A result that is older than a player's last one needs the history rated again.")
    opened = [[_open_period(state, day, settings) for state in side.players] for side in sides]
    starts = [Side([state.rating for state in team], sides[i].place) for i, team in enumerate(opened)]
    return [
        [(_add(state, change, settings), change) for state, change in zip(team, changes, strict=True)]
        for team, changes in zip(opened, rate_result(starts, length, settings), strict=True)
    ]


def _open_period(state: State, day: date, settings: Settings) -> State:
    """The state as the period that holds `day` began, with that period's sums so far."""
    last = state.last_played
    if settings.monthly and state.month_start and last and month_of(last) == month_of(day):
        return state._replace(rating=state.month_start, last_played=day)
    return State(rating_on(state, day, settings), day, state.games)


def _add(state: State, change: Change, settings: Settings) -> State:
    if not settings.monthly:
        return State(change.after, state.last_played, state.games + 1)
    sums = state.information + change.information, state.gain + change.gain
    after = Rating(*glicko.update(settings, *state.rating, *sums))
    return State(after, state.last_played, state.games + 1, state.rating, *sums)


def calibrating(games: int, last_played: date | None, today: date, settings: Settings = DEFAULT) -> bool:
    """Too few games so far, and not retired. Someone who has yet to play is calibrating too."""
    idle_days = (today - last_played).days if last_played else 0
    return games < settings.calibration_games and idle_days <= settings.retirement_days


def turn_of(before: State, day: date, settings: Settings = DEFAULT) -> Turn | None:
    """Whether this player's next result, on `day`, is the game that calibrates them, a retired newcomer's
    return, or a debut that depends on the pool."""
    if settings.newcomers_follow_pool and before.games == 0:
        return Turn.JOINED
    if not settings.recalibration or before.games >= settings.calibration_games:
        return None
    if before.games + 1 == settings.calibration_games:
        return Turn.CALIBRATED
    return None if calibrating(before.games, before.last_played, day, settings) else Turn.RETURNED


def needs_recomputation(before: State, day: date, settings: Settings = DEFAULT) -> bool:
    """Whether this player's next result, on `day`, changes more than `apply_result` can work out."""
    return turn_of(before, day, settings) is not None

"""One result: every player's new rating, with the arithmetic behind it."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass
from math import isfinite, sqrt
from typing import Generic, NamedTuple, TypeVar

from . import glicko, lineups
from .lineups import MAX_LENGTH, MAX_SIDES, ResultError
from .settings import DEFAULT, Settings

PROVISIONAL_RD = 110
# An earlier year is a slip, such as 0026, and every season since would get its link and its ledger lines.
FIRST_YEAR = 1500
# Far above any setting's ceiling, and far below where the formulas overflow.
MAX_SPREAD = 1_000_000
Member = TypeVar("Member", covariant=True)


class Rating(NamedTuple):
    rating: float = DEFAULT.start_rating
    rd: float = DEFAULT.start_rd
    volatility: float = DEFAULT.start_volatility

    @property
    def conservative(self) -> float:
        return self.rating - 2 * self.rd

    @property
    def provisional(self) -> bool:
        return self.rd > PROVISIONAL_RD


@dataclass(frozen=True)
class Side(Generic[Member]):
    """Those who play together, and where they finished: the lower place wins, and equal places draw."""

    players: Sequence[Member]
    place: float


class Comparison(NamedTuple):
    """A player against one other side, the result's `side`-th, collapsed into a virtual opponent."""

    side: int
    expected: float
    score: float
    weight: float
    opponent_rating: float
    opponent_rd: float
    carry: float
    handicap: float
    information: float
    gain: float


class Change(NamedTuple):
    before: Rating
    after: Rating
    comparisons: tuple[Comparison, ...]

    @property
    def points(self) -> float:
        return self.after.rating - self.before.rating

    @property
    def information(self) -> float:
        return sum(comparison.information for comparison in self.comparisons)

    @property
    def gain(self) -> float:
        return sum(comparison.gain for comparison in self.comparisons)


def check_shape(sides: Sized, length: int) -> None:
    if not 2 <= len(sides) <= MAX_SIDES:
        raise ResultError(f"A result needs 2 to {MAX_SIDES} sides, not {len(sides)}.")
    check_length(length)


def check_length(length: int) -> None:
    if not 0 <= length <= MAX_LENGTH:
        raise ResultError(f"A result's length must be from 0 to {MAX_LENGTH}, not {length}.")


def checked(player: Rating) -> Rating:
    rating, rd, volatility = player
    if not isfinite(rating):
        raise ResultError(f"A rating must be a number, not {rating}.")
    if not (0 <= rd <= MAX_SPREAD and 0 <= volatility <= MAX_SPREAD):
        raise ResultError(
            f"An RD and a volatility must be from 0 to {MAX_SPREAD:,}, not {rd} and {volatility}."
        )
    return player


def rate_result(
    sides: Sequence[Side[Rating]], length: int = 1, settings: Settings = DEFAULT
) -> list[list[Change]]:
    """Rates a result as a period of its own. The changes come side by side, player by player.

    >>> [[winner], [loser]] = rate_result([Side([Rating()], 1), Side([Rating()], 2)], length=7)
    >>> round(winner.after.rating, 1), round(winner.after.rd, 1), winner.comparisons[0].expected
    (1783.6, 235.9, 0.5)
    """
    check_shape(sides, length)
    if not all(isfinite(side.place) for side in sides):
        raise ResultError("A place must be a number.")
    weight = lineups.length_weight(settings, length) * lineups.table_weight(settings, len(sides))
    teams = [_collapse(side.players) for side in sides]

    def against(player: Rating, mine: int, theirs: int) -> Comparison:
        size = len(sides[mine].players)
        carry = lineups.carry(settings, player.rating, teams[mine][0], size)
        handicap = lineups.handicap(settings, size, len(sides[theirs].players))
        rating, rd = lineups.virtual_rating(teams[theirs][0], carry, handicap), teams[theirs][1]
        score = lineups.score(sides[mine].place, sides[theirs].place)
        expected, information, gain = glicko.compare(player.rating - rating, rd, score, weight)
        return Comparison(theirs, expected, score, weight, rating, rd, carry, handicap, information, gain)

    def change(player: Rating, mine: int) -> Change:
        comparisons = tuple(against(player, mine, theirs) for theirs in range(len(sides)) if theirs != mine)
        return Change(player, _after_period(player, comparisons, settings), comparisons)

    return [[change(player, mine) for player in side.players] for mine, side in enumerate(sides)]


def rate_period(start: Rating, comparisons: Sequence[Comparison], settings: Settings = DEFAULT) -> Rating:
    """A rating after one period that holds all these comparisons, each made from `start`."""
    return _after_period(checked(start), comparisons, settings)


def _after_period(start: Rating, comparisons: Sequence[Comparison], settings: Settings) -> Rating:
    information, gain = sum(c.information for c in comparisons), sum(c.gain for c in comparisons)
    return Rating(*glicko.update(settings, *start, information, gain))


def win_chance(side: Sequence[Rating], other: Sequence[Rating], settings: Settings = DEFAULT) -> float:
    """The raw chance that `side` finishes ahead of `other`. `Confidence.chance` is the one to show.

    >>> round(win_chance([Rating(1700, 60)], [Rating(1500, 60)]), 3)
    0.752
    """
    return glicko.logistic(win_logit(side, other, settings))


def win_logit(side: Sequence[Rating], other: Sequence[Rating], settings: Settings) -> float:
    (rating, rd), (their_rating, their_rd) = _collapse(side), _collapse(other)
    handicap = lineups.handicap(settings, len(side), len(other))
    return lineups.side_logit(rating - their_rating, rd, their_rd, handicap)


def _collapse(team: Sequence[Rating]) -> tuple[float, float]:
    if not team:
        raise ResultError("Every side needs a player.")
    total = squares = 0.0
    for rating, rd, _ in map(checked, team):
        total += rating
        squares += rd * rd
    return total / len(team), sqrt(squares / len(team))

"""Teams, tables and match length: who a player is compared with, and how much it weighs."""

from math import sqrt

from .glicko import damping, logit_of
from .settings import Settings

GOLDEN = (1 + sqrt(5)) / 2
MAX_SIDES = 16
MAX_LENGTH = 999


class ResultError(ValueError):
    """A result can't be rated as it stands."""


def table_weight(settings: Settings, sides: int) -> float:
    """The weight of each of a player's comparisons at a table of this many sides."""
    others = sides - 1
    if others == 1 or settings.table_weights == "naive":
        return 1.0
    return (1 if settings.table_weights == "fractional" else others - GOLDEN**-2) / others


def length_weight(settings: Settings, length: int) -> float:
    return float(max(1, length) ** settings.length_power)


def score(my_place: float, their_place: float) -> float:
    return 1.0 if my_place < their_place else 0.5 if my_place == their_place else 0.0


def carry(settings: Settings, mine: float, side_mean: float, side_size: int) -> float:
    if side_size == 1:
        return 0.0
    teammates = (side_mean * side_size - mine) / (side_size - 1)
    return settings.carry * (teammates - mine) / 2


def handicap(settings: Settings, my_size: int, their_size: int) -> float:
    return 0.0 if my_size == their_size else settings.handicap if my_size < their_size else -settings.handicap


def virtual_rating(their_mean: float, carried: float, handicapped: float) -> float:
    return their_mean - carried + handicapped


def side_logit(lead: float, my_rd: float, their_rd: float, handicapped: float) -> float:
    """The raw forecast that a side whose mean rating leads by `lead` finishes ahead."""
    return logit_of(lead - handicapped, damping(sqrt(my_rd * my_rd + their_rd * their_rd)))

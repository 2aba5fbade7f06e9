"""Tiers, season resets and the passing of time. A day is a date's ordinal; a month is 12 × year + 0 to 11."""

from math import exp, isfinite

from .glicko import idle
from .lineups import GOLDEN, ResultError
from .settings import DEFAULT, Settings

CUTS = (-3.0, -2.618, -2.0, -1.618, -1.0, -0.618, -0.382, 0.0, 0.382, 0.618, 1.0, 1.618, 2.0, 2.618, 3.0)
MIDDLE = CUTS.index(0.0)
TIERS = tuple(
    f"{name} {step}"
    for name in ("Wood", "Bronze", "Silver", "Gold", "Platinum", "Master", "Grandmaster", "Super Grandmaster")
    for step in (1, 2)
)


def cut(settings: Settings, index: int) -> float:
    """The rating at which TIERS[index + 1] starts."""
    return settings.tier_centre + settings.tier_width * CUTS[index]


def tier_index(settings: Settings, rating: float) -> int:
    index = 0
    for step in 8, 4, 2, 1:
        if rating >= cut(settings, index + step - 1):
            index += step
    return index


def tier(rating: float, settings: Settings = DEFAULT) -> str:
    """
    >>> tier(1499.9), tier(1500)
    ('Gold 2', 'Platinum 1')
    """
    if not isfinite(rating):
        raise ResultError(f"A rating must be a number, not {rating}.")
    return TIERS[tier_index(settings, rating)]


def tier_cuts(settings: Settings = DEFAULT) -> list[float]:
    """The 15 ratings at which the second to the last of TIERS start."""
    return [cut(settings, index) for index in range(len(CUTS))]


def season_reset(settings: Settings, rating: float, rd: float) -> tuple[float, float]:
    """Rating and RD as 1 January begins."""
    if not isfinite(rating + rd):
        raise ResultError("A rating and its RD must be numbers.")
    index = tier_index(settings, rating)
    anchor = cut(settings, max(MIDDLE, index - 2) if index > MIDDLE else min(MIDDLE, index + 1))
    z = (rating - settings.tier_centre) / settings.tier_width
    t = 1 - exp(-z * z / (2 * GOLDEN))
    widening = settings.season_widening * (1 + t * (GOLDEN - 1) / 2)
    pull = settings.season_pull * (1 + t / (2 * GOLDEN))
    return (1 - pull) * rating + pull * anchor, min(settings.rd_ceiling, widening * rd)


def empty_periods(settings: Settings, days: int, months: int) -> int:
    return max(0, months - 1) if settings.monthly else days // 7


def carry_forward(
    settings: Settings,
    rating: float,
    rd: float,
    volatility: float,
    last_day: int,
    last_month: int,
    day: int,
    month: int,
) -> tuple[float, float]:
    """Rating and RD on a later day, after idle growth and season resets in their order."""
    grown = 0
    if settings.season_reset:
        for year in range(last_month // 12, month // 12):
            new_year = 365 * year + year // 4 - year // 100 + year // 400 + 1
            periods = empty_periods(settings, new_year - last_day, 12 * (year + 1) - last_month)
            rating, rd = season_reset(settings, rating, idle(settings, rd, volatility, periods - grown))
            grown = periods
    periods = empty_periods(settings, day - last_day, month - last_month)
    return rating, idle(settings, rd, volatility, periods - grown)

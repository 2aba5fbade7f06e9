"""One pass over many results. It runs as it stands on lists, or compiled by numba on arrays."""

from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from .glicko import compare, update
from .learning import factor_of, faded, learnt, stretch
from .lineups import carry, handicap, score, side_logit, virtual_rating
from .seasons import carry_forward
from .settings import Settings

# The pool is the mean rating of the established players in about this many of the latest entries.
POOL_ENTRIES = 1000


@dataclass(slots=True)
class Career:
    """The rating is the one with which the open period began; information and gain are that period's sums."""

    rating: float
    rd: float
    volatility: float
    information: float
    gain: float
    day: int
    month: int
    games: int
    held_for: int
    first_prior: int


class Sheets(NamedTuple):
    """What the loop reads and writes besides the careers. It leaves out a record that is given no room."""

    length_weights: Any
    table_weights: Any
    side_rating: Any
    side_rd: Any
    pool: Any  # Its rating, and the entries counted.
    priors: Any  # Three numbers after each of a player's first games, from 3 × first_prior.
    shown: Any  # Six numbers per entry: before it, and after it alone.
    logits: Any  # The raw forecast, for each pair of sides.
    confidence: Any  # The five numbers of a Confidence.
    factors: Any  # For each result, what turns its raw logits into calibrated ones.


def settled(settings: Settings, career: Career) -> tuple[float, float, float]:
    """The rating with the open period counted."""
    if career.information == 0:
        return career.rating, career.rd, career.volatility
    return update(settings, career.rating, career.rd, career.volatility, career.information, career.gain)


def close_period(settings: Settings, career: Career) -> None:
    career.rating, career.rd, career.volatility = settled(settings, career)
    career.information = career.gain = 0.0


def open_period(settings: Settings, career: Career, day: int, month: int, pool: Any) -> None:
    if career.games >= career.held_for:
        if career.games == 0:
            if settings.newcomers_follow_pool and pool[1] > 0:
                career.rating = pool[0] - settings.newcomer_gap
        elif month != career.month if settings.monthly else day != career.day:
            close_period(settings, career)
            career.rating, career.rd = carry_forward(
                settings, career.rating, career.rd, career.volatility, career.day, career.month, day, month
            )
    career.day, career.month = day, month


def note(record: Any, index: int, rating: tuple[float, float, float]) -> None:
    record[3 * index], record[3 * index + 1], record[3 * index + 2] = rating


def rate_all(settings: Settings, columns: Any, careers: Any, sheets: Sheets, start: int, stop: int) -> None:
    """Rates the results from `start` up to `stop`. Logits are written from the beginning of their record."""
    days, months, lengths, first_side, places, first_entry, players = columns
    length_weights, table_weights, side_rating, side_rd, pool, priors, shown, logits, confidence, factors = (
        sheets
    )
    pair = 0
    for result in range(start, stop):
        first = first_side[result]
        sides = first_side[result + 1] - first
        weight = length_weights[lengths[result]] * table_weights[sides]
        for side in range(sides):
            total = squares = 0.0
            for entry in range(first_entry[first + side], first_entry[first + side + 1]):
                career = careers[players[entry]]
                open_period(settings, career, days[result], months[result], pool)
                total += career.rating
                squares += career.rd * career.rd
            size = first_entry[first + side + 1] - first_entry[first + side]
            side_rating[side], side_rd[side] = total / size, sqrt(squares / size)

        stretched = 1.0
        if len(confidence):
            stretched = stretch(settings, lengths[result], confidence[2], confidence[3])
            factors[result] = factor_of(confidence[0], confidence[1], confidence[4]) * stretched
            confidence[1] = faded(confidence[1])
            confidence[2] += max(1, lengths[result])
            confidence[3] += 1
        for mine in range(sides):
            size = first_entry[first + mine + 1] - first_entry[first + mine]
            for theirs in range(mine + 1, sides if len(logits) or len(confidence) else 0):
                extra = handicap(
                    settings, size, first_entry[first + theirs + 1] - first_entry[first + theirs]
                )
                lead = side_rating[mine] - side_rating[theirs]
                logit = side_logit(lead, side_rd[mine], side_rd[theirs], extra)
                if len(logits):
                    logits[pair] = logit
                    pair += 1
                if len(confidence):
                    outcome = score(places[first + mine], places[first + theirs])
                    confidence[0], confidence[1] = learnt(
                        confidence[0], confidence[1], stretched * logit, outcome
                    )
            for entry in range(first_entry[first + mine], first_entry[first + mine + 1]):
                career = careers[players[entry]]
                if settings.newcomers_follow_pool and career.games > 0:
                    pool[1] = min(pool[1] + 1, POOL_ENTRIES)
                    pool[0] += (career.rating - pool[0]) / pool[1]
                career.games += 1
                if career.games <= career.held_for:
                    continue
                carried = carry(settings, career.rating, side_rating[mine], size)
                information = gain = 0.0
                for theirs in range(sides):
                    if theirs != mine:
                        their_size = first_entry[first + theirs + 1] - first_entry[first + theirs]
                        extra = handicap(settings, size, their_size)
                        lead = career.rating - virtual_rating(side_rating[theirs], carried, extra)
                        outcome = score(places[first + mine], places[first + theirs])
                        _, more_information, more_gain = compare(lead, side_rd[theirs], outcome, weight)
                        information += more_information
                        gain += more_gain
                before = career.rating, career.rd, career.volatility
                career.information += information
                career.gain += gain
                if not settings.monthly:
                    close_period(settings, career)
                if len(priors) and career.games <= settings.calibration_games:
                    note(priors, career.first_prior + career.games - 1, settled(settings, career))
                if len(shown):
                    note(shown, 2 * entry, before)
                    note(shown, 2 * entry + 1, update(settings, *before, information, gain))

"""Glickman's Glicko-2 with weighted comparisons, in rating points.

The functions here, in `lineups` and in `seasons` take and return plain numbers, so that numba can compile the
very code that the live path calls.
"""

from math import exp, log, pi, sqrt

from .settings import Settings

SCALE = 173.7178
TOLERANCE = 1e-6
# Where ln σ² can move by less than this, one Newton step misses the root by about its cube.
SMALL_MOVE = 0.003
# The iteration needs three or four steps; the bound is for inputs that no ladder should produce.
MAX_STEPS = 100
# Past this a chance rounds to 1, and a comparison would carry no information to divide by.
MAX_LOGIT = 36.0
MIN_VOLATILITY = 1e-6


def damping(rd: float) -> float:
    """Glickman's g: how much an uncertain opponent's rating is discounted."""
    return 1 / sqrt(1 + 3 / (pi * SCALE) ** 2 * rd * rd)


def logistic(logit: float) -> float:
    return 1 / (1 + exp(-max(-MAX_LOGIT, min(MAX_LOGIT, logit))))


def logit_of(lead: float, g: float) -> float:
    return g * lead * (1 / SCALE)


def compare(lead: float, their_rd: float, score: float, weight: float) -> tuple[float, float, float]:
    """The expected score, and what the comparison adds to the period's information (1/v) and gain."""
    g = damping(their_rd)
    expected = logistic(logit_of(lead, g))
    return expected, weight * g * g * expected * (1 - expected), weight * g * (score - expected)


def volatility_slope(variance: float, phi2: float, information: float, gain: float) -> float:
    """The first term of Glickman's f, rearranged so that little information divides nothing."""
    spread = 1 + information * (phi2 + variance)
    return variance * (gain * gain - information * spread) / (2 * spread * spread)


def next_volatility(phi2: float, volatility: float, information: float, gain: float, tau: float) -> float:
    """The root of Glickman's f, with x measured from ln σ². Most are near enough 0 to need no iteration."""
    variance, stiffness = volatility * volatility, 1 / (tau * tau)
    a, f_a = 0.0, volatility_slope(variance, phi2, information, gain)
    if variance * (gain * gain + information) < 2 * SMALL_MOVE * stiffness:
        share = information * variance / (1 + information * (phi2 + variance))
        return volatility * exp(f_a / (2 * stiffness - 2 * f_a * (1 - 2 * share) + share * share))
    surprise = gain * gain - information * (1 + information * phi2)
    # Glickman steps down by τ until f turns positive. The slope is above −½, so for τ ≤ 2 one step does it.
    b = log(surprise / (information * information * variance)) if surprise > 0 else -tau
    f_b = volatility_slope(variance * exp(b), phi2, information, gain) - b * stiffness
    for _ in range(MAX_STEPS):  # The Illinois iteration.
        if abs(b - a) <= TOLERANCE or f_a == f_b:
            break
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = volatility_slope(variance * exp(c), phi2, information, gain) - c * stiffness
        if f_c * f_b <= 0:
            a, f_a = b, f_b
        else:
            f_a /= 2
        b, f_b = c, f_c
    return volatility * exp(a / 2)


def update(
    settings: Settings, rating: float, rd: float, volatility: float, information: float, gain: float
) -> tuple[float, float, float]:
    """Rating, RD and volatility after a period whose comparisons sum to `information` and `gain`."""
    phi2 = rd * rd * (1 / SCALE**2)
    volatility = next_volatility(phi2, volatility, information, gain, settings.tau)
    volatility = max(MIN_VOLATILITY, min(settings.volatility_ceiling, volatility))
    widened = phi2 + volatility * volatility
    phi2 = widened / (1 + widened * information)
    rd = max(settings.rd_floor, min(settings.rd_ceiling, SCALE * sqrt(phi2)))
    return rating + SCALE * phi2 * gain, rd, volatility


def idle(settings: Settings, rd: float, volatility: float, periods: int) -> float:
    """RD after empty periods."""
    if periods <= 0 or not settings.idle_growth:
        return rd
    return min(settings.rd_ceiling, sqrt(rd * rd + periods * settings.idle_rate * (SCALE * volatility) ** 2))

"""The arithmetic of a ladder's confidence, in plain numbers, so that numba can compile it."""

from .glicko import logistic
from .settings import Settings

MAX_FACTOR = 1.5
# The variance that the right factor gains with each result. A pool changes, so old evidence must fade.
DRIFT = 5e-6


def stretch(settings: Settings, length: int, lengths: float, results: float) -> float:
    """How much more than usual skill tells in a result of this length. The sums are of earlier results."""
    length = max(1, length)
    ratio = length * (results + 1) / (lengths + length)
    return ratio if ratio == 1 else float(ratio**settings.length_power)


def factor_of(estimate: float, evidence: float, margin: float) -> float:
    """The estimate, but 1 while that is within `margin` standard errors of it, and nearer 1 just beyond."""
    gap = estimate - 1
    squared_errors = gap * gap * evidence
    return estimate - gap * margin * margin / squared_errors if squared_errors > margin * margin else 1.0


def faded(evidence: float) -> float:
    return evidence / (1 + DRIFT * evidence)


def learnt(estimate: float, evidence: float, logit: float, score: float) -> tuple[float, float]:
    """One Newton step of logistic regression, in which a lopsided pair pulls no harder than a logit of 1."""
    chance, pull = logistic(estimate * logit), max(-1.0, min(1.0, logit))
    evidence += pull * logit * chance * (1 - chance)
    return max(0.0, min(MAX_FACTOR, estimate + pull * (score - chance) / evidence)), evidence

"""How far a ladder's ratings can be trusted, as learnt from its own results.

The raw forecast takes ratings to be as telling as their RDs say, which is false where luck is large.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from . import learning
from .glicko import logistic
from .lineups import score
from .results import Rating, Side, check_length, win_logit
from .settings import DEFAULT, PRESETS, Settings


class Confidence(NamedTuple):
    """`evidence` is the precision of the factor's `estimate`, and the sums give the mean length so far."""

    estimate: float
    evidence: float
    lengths: float = 0
    results: float = 0
    margin: float = 0

    @staticmethod
    def at_first(settings: Settings = DEFAULT) -> "Confidence":
        """Cautious and quick to learn. Tuned ratings are trusted instead, until results clearly differ."""
        borrowed = any(
            settings.start_rd == preset.start_rd or settings.start_volatility == preset.start_volatility
            for preset in PRESETS.values()
        )
        return Confidence(0.45, 10) if borrowed else Confidence(1, 100, margin=2)

    @property
    def factor(self) -> float:
        """What multiplies a raw forecast's logit: 0 makes every result even, and 1 trusts the ratings."""
        return learning.factor_of(self.estimate, self.evidence, self.margin)

    def chance(
        self, side: Sequence[Rating], other: Sequence[Rating], length: int = 1, settings: Settings = DEFAULT
    ) -> float:
        """The chance that `side` finishes ahead of `other`: `win_chance`, calibrated.

        >>> round(Confidence.at_first().chance([Rating(1700, 60)], [Rating(1500, 60)]), 3)
        0.623
        """
        check_length(length)
        stretch = learning.stretch(settings, length, self.lengths, self.results)
        return logistic(self.factor * stretch * win_logit(side, other, settings))

    def after(self, sides: Sequence[Side[Rating]], length: int, settings: Settings = DEFAULT) -> "Confidence":
        """Learns from a result, given with the ratings that the first pass held before it."""
        stretch = learning.stretch(settings, length, self.lengths, self.results)
        estimate, evidence = self.estimate, learning.faded(self.evidence)
        for one, other in combinations(sides, 2):
            logit = stretch * win_logit(one.players, other.players, settings)
            estimate, evidence = learning.learnt(estimate, evidence, logit, score(one.place, other.place))
        return Confidence(estimate, evidence, self.lengths + max(1, length), self.results + 1, self.margin)

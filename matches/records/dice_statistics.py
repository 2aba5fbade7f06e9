"""Counting dice, and setting the counts against what fair dice would give."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import exp, factorial, sqrt

from core.statistics import Z_95
from matches.models import DiceCount, Match
from matches.table.state import Table

CHANCES = {
    f"{high}{low}": (1 if high == low else 2) / 36 for high in range(1, 7) for low in range(1, high + 1)
}
# Below this a double is expected fewer than five times, and the chi-squared test doesn't hold.
ENOUGH_ROLLS = 180


def count_dice(match: Match, table: Table) -> None:
    """Call it under the site chain's lock, which keeps two matches from updating one count at once."""
    first, second = map(Counter, table.rolled)
    shares: list[tuple[int | None, Counter[str], Counter[str]]] = [(None, first + second, Counter())]
    shares += [
        (seat.player_id, *((second, first) if seat.side else (first, second))) for seat in match.seats.all()
    ]
    for player_id, own, against in shares:
        count = DiceCount.objects.filter(player=player_id).first() or DiceCount(player_id=player_id)
        count.own, count.against = own + Counter(count.own), against + Counter(count.against)
        count.save()


@dataclass(frozen=True)
class Share:
    """How often something with a one-in-six chance came up."""

    label: str
    count: int
    tries: int

    @property
    def percent(self) -> float:
        return 100 * self.count / self.tries

    @property
    def fair_range(self) -> tuple[float, float]:
        """Where fair dice land 19 times in 20."""
        spread = Z_95 * sqrt(5 / 36 / self.tries)
        return 100 * max(0, 1 / 6 - spread), 100 * (1 / 6 + spread)


@dataclass(frozen=True)
class Rolls:
    counts: Mapping[str, int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def shares(self) -> list[Share]:
        faces = [
            Share(face, sum(roll.count(face) * count for roll, count in self.counts.items()), 2 * self.total)
            for face in "123456"
        ]
        return [*faces, Share("Doubles", sum(self.counts.get(face * 2, 0) for face in "123456"), self.total)]

    @property
    def as_uneven(self) -> float | None:
        """The chance that fair dice give counts at least this uneven. None with too few rolls to say."""
        if self.total < ENOUGH_ROLLS:
            return None
        expected = {roll: chance * self.total for roll, chance in CHANCES.items()}
        half = sum((self.counts.get(roll, 0) - mean) ** 2 / mean for roll, mean in expected.items()) / 2
        # The tail of chi-squared at 20 degrees of freedom, which for an even number is this finite sum.
        return exp(-half) * sum(half**term / factorial(term) for term in range(10))

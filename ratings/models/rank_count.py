from django.db import models

from ratings.models.ladder import Ladder
from ratings.models.standing import FILTERS

# Rating points per rung: a few hundred rungs span any ladder, and none holds over 3% of a large one.
RUNG = 10
# Each standing is counted twice: by its exact games, and by the last of these steps that they reach.
GAME_STEPS = (1, 2, 3, 5, 10, 20, 50, 100)
EXACT, STEPPED = "exact", "stepped"
# Beside the two sorts, standings are counted with a rung for each tier.
BY_TIER = "tier"
CELL = ("sort", "grain", "rung", *FILTERS)


def rung_of(value: float) -> int:
    return int(value // RUNG)


class RankCount(models.Model):
    """How many standings on one rung pass the same filters, so that no rank needs a whole ladder counted."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="rank_counts", db_index=False)
    sort = models.CharField(max_length=12)
    grain = models.CharField(max_length=8)
    rung = models.IntegerField()
    games = models.PositiveIntegerField()
    activity = models.PositiveSmallIntegerField()
    established = models.BooleanField()
    count = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", *CELL], name="tally_once")]
        indexes = [models.Index(fields=["count"], condition=models.Q(count=0), name="tally_emptied")]

    def __str__(self) -> str:
        return f"{self.sort}, rung {self.rung}"

"""Keeps a ladder's tallies in step with its standings."""

from collections import Counter
from collections.abc import Collection, Iterator

from ratings.models import Ladder, Standing, Tally
from ratings.models.standing import SORTS
from ratings.models.tally import BY_TIER, CELL, GAME_STEPS, rung_of

Cell = tuple[str, int, int, int, bool]


def retally(ladder: Ladder, old: Collection[Standing], new: Collection[Standing]) -> None:
    """Call it under the ladder's lock, with the standings as they were stored and as they now are."""
    changes = Counter(cell for standing in new for cell in _cells(standing))
    changes.subtract(cell for standing in old for cell in _cells(standing))
    if not (counts := {cell: change for cell, change in changes.items() if change}):
        return
    near = {f"{column}__in": {cell[index] for cell in counts} for index, column in enumerate(CELL)}
    for row in ladder.tallies.filter(**near).values_list(*CELL, "count"):
        if row[:-1] in counts:
            counts[row[:-1]] += row[-1]
    Tally.objects.bulk_create(
        [Tally(ladder=ladder, count=n, **dict(zip(CELL, cell, strict=True))) for cell, n in counts.items()],
        update_conflicts=True,
        unique_fields=["ladder", *CELL],
        update_fields=["count"],
    )


def _cells(standing: Standing) -> Iterator[Cell]:
    if standing.games and not standing.withheld:
        games = max(step for step in GAME_STEPS if step <= standing.games)
        rungs = {sort: rung_of(getattr(standing, sort)) for sort in SORTS} | {BY_TIER: standing.tier_index}
        for sort, rung in rungs.items():
            yield sort, rung, games, standing.activity, standing.established

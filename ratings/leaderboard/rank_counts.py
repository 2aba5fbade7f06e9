"""Counts of a ladder's standings by rung: keeping them in step, and reading them."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from django.db import connection
from django.db.models import Q, QuerySet, Sum

from ratings.models import Ladder, RankCount, Standing
from ratings.models.rank_count import BY_TIER, CELL, EXACT, GAME_STEPS, STEPPED, rung_of
from ratings.models.standing import SORTS

_KEY = ", ".join(["ladder_id", *CELL])
# The ORM's upsert can replace a count but not add to it.
_ADD = f"""INSERT INTO ratings_rankcount ({_KEY}, count) VALUES (%s, %s{", %s" * len(CELL)})
ON CONFLICT ({_KEY}) DO UPDATE SET count = ratings_rankcount.count + excluded.count"""


def recount_ranks(ladder: Ladder, old: Collection[Standing], new: Collection[Standing]) -> None:
    """Call it under the ladder's lock, with the standings as they were stored and as they now are."""
    changes = Counter(cell for standing in new for cell in _cells(standing))
    changes.subtract(cell for standing in old for cell in _cells(standing))
    if rows := [(ladder.pk, *cell, change) for cell, change in changes.items() if change]:
        with connection.cursor() as cursor:
            cursor.executemany(_ADD, rows)
            cursor.execute("DELETE FROM ratings_rankcount WHERE count = 0")


def by_rung(ladder: Ladder, sort: str, minimums: Mapping[str, int]) -> Counter[int]:
    counts: Counter[int] = Counter()
    for rows in _reaching(ladder, sort, minimums):
        counts.update(dict(rows.values_list("rung").annotate(Sum("count"))))
    return counts


def by_tier(ladder: Ladder, minimums: Mapping[str, int]) -> Counter[tuple[int, bool]]:
    """By tier, and by whether the rating is established."""
    counts: Counter[tuple[int, bool]] = Counter()
    for rows in _reaching(ladder, BY_TIER, minimums):
        for tier, established, count in rows.values_list("rung", "established").annotate(Sum("count")):
            counts[tier, established] += count
    return counts


def above(ladder: Ladder, sort: str, minimums: Mapping[str, int], rung: int) -> tuple[int, int]:
    """How many are on higher rungs, and how many there are in all."""
    sums = {"higher": Sum("count", filter=Q(rung__gt=rung)), "total": Sum("count")}
    parts = [rows.aggregate(**sums) for rows in _reaching(ladder, sort, minimums)]
    return sum(part["higher"] or 0 for part in parts), sum(part["total"] or 0 for part in parts)


def _reaching(ladder: Ladder, sort: str, minimums: Mapping[str, int]) -> Iterator[QuerySet[RankCount]]:
    """The rank counts that reach these minimums: whole steps of games, then the few games below the first."""
    passing = {f"{column}__gte": least for column, least in minimums.items()}
    yield RankCount.objects.filter(ladder=ladder.pk, sort=sort, grain=STEPPED, **passing)
    if minimums["games"] not in GAME_STEPS:
        exact = RankCount.objects.filter(ladder=ladder.pk, sort=sort, grain=EXACT, **passing)
        higher = [step for step in GAME_STEPS if step > minimums["games"]]
        yield exact.filter(games__lt=higher[0]) if higher else exact


def _cells(standing: Standing) -> Iterator[tuple[str | int, ...]]:
    if standing.games and not standing.withheld:
        step = max(step for step in GAME_STEPS if step <= standing.games)
        rungs = {sort: rung_of(getattr(standing, sort)) for sort in SORTS} | {BY_TIER: standing.tier_index}
        for sort, rung in rungs.items():
            for grain, games in (STEPPED, step), (EXACT, standing.games):
                yield sort, grain, rung, games, standing.activity, standing.established

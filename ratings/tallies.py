"""Keeps a ladder's tallies in step with its standings."""

from collections import Counter
from collections.abc import Collection

from ratings.models import Ladder, Standing, Tally
from ratings.models.standing import LISTED_GAMES, SORTS


def retally(ladder: Ladder, old: Collection[Standing], new: Collection[Standing]) -> None:
    """Call it under the ladder's lock, with the standings as they were stored and as they now are."""
    everyone: Counter[tuple[str, int]] = Counter()
    listed: Counter[tuple[str, int]] = Counter()
    for sign, standings in ((-1, old), (1, new)):
        for standing in standings:
            for sort in () if standing.withheld else SORTS:
                everyone[sort, standing.rung(sort)] += sign * (standing.games > 0)
                listed[sort, standing.rung(sort)] += sign * (standing.games >= LISTED_GAMES)
    moved = [key for key in everyone if everyone[key] or listed[key]]
    for tally in ladder.tallies.filter(sort__in=SORTS, rung__in={rung for _, rung in moved}):
        everyone[tally.sort, tally.rung] += tally.everyone
        listed[tally.sort, tally.rung] += tally.listed
    Tally.objects.bulk_create(
        [
            Tally(ladder=ladder, sort=key[0], rung=key[1], everyone=everyone[key], listed=listed[key])
            for key in moved
        ],
        update_conflicts=True,
        unique_fields=["ladder", "sort", "rung"],
        update_fields=["everyone", "listed"],
    )

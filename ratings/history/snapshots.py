"""The standings of a past day: what the results up to then give, under today's settings."""

from collections.abc import Iterator
from datetime import date, datetime
from functools import lru_cache
from operator import attrgetter
from typing import Any

import numpy as np
from django.db import transaction
from django.utils import timezone

from core.leases import released
from core.uptime import site_time
from ratings.engine.history import rate_history
from ratings.engine.recalibration import COMPILE_ABOVE
from ratings.history.reading import read_history
from ratings.models import Entry, Ladder, Snapshot, Standing
from ratings.standings.short_transactions import unless_busy

COLUMNS = {
    "member_id": "<i8",
    **dict.fromkeys(("rating", "rd", "volatility", "conservative", "points_for", "points_against"), "<f8"),
    **dict.fromkeys(("games", "wins"), "<i4"),
    **dict.fromkeys(("activity", "tier_index"), "i1"),
    **dict.fromkeys(("established", "calibrating"), "?"),
}
ROW = np.dtype(list(COLUMNS.items()))
# An array for each of COLUMNS, with the highest standing first.
StandingsArray = dict[str, Any]
# A ladder with no more entries is rated while the visitor waits: quickly, and far short of needing numba.
QUICK_ENTRIES = COMPILE_ABOVE // 8
# Anyone can ask for any day, so both the queue and the store are bounded, for each ladder.
MAX_WAITING, MAX_KEPT = 3, 24


def table_on(ladder: Ladder, day: date) -> StandingsArray | None:
    """The day's standings. None until the worker has made their snapshot; the caller should ask again."""
    snapshots = Snapshot.objects.filter(ladder=ladder.pk, day=day).only("made")
    if not (snapshot := snapshots.first()):
        with unless_busy():
            snapshot = _request(ladder, day)
        if not snapshot:
            return None
        if not Entry.objects.filter(result__ladder=ladder)[QUICK_ENTRIES:].exists():
            with unless_busy():
                return take(snapshot)
    try:
        return _stored(snapshot.pk, snapshot.made) if snapshot.made else None
    except Snapshot.DoesNotExist:
        return None


def take(snapshot: Snapshot) -> StandingsArray:
    began = site_time()
    ladder, past = read_history(snapshot.ladder_id, snapshot.day)
    standing, settings, row = Standing(), ladder.settings, attrgetter(*COLUMNS)

    def rows() -> Iterator[tuple[Any, ...]]:
        for pk, state in rate_history(past.archive, settings, snapshot.day).states.items():
            standing.member_id, standing.totals = pk, past.totals[pk]
            standing.show(state, snapshot.day, settings)
            yield row(standing)

    table = np.fromiter(rows(), ROW)
    table = table[np.lexsort((table["member_id"], -table["conservative"]))]
    rest = released(2 * site_time() - began)
    # If history changed meanwhile the row is gone, and nothing is stored.
    Snapshot.objects.filter(pk=snapshot.pk).update(table=table.tobytes(), made=timezone.now(), **rest)
    return _columns(table)


@transaction.atomic
def _request(ladder: Ladder, day: date) -> Snapshot | None:
    snapshots = Ladder.objects.locked(ladder.pk).snapshots
    if snapshots.filter(made=None).count() >= MAX_WAITING:
        return None
    snapshots.filter(pk__in=snapshots.order_by("-pk").values("pk")[MAX_KEPT - 1 :]).delete()
    return snapshots.get_or_create(day=day)[0]


@lru_cache(maxsize=8)
def _stored(pk: int, made: datetime) -> StandingsArray:
    return _columns(np.frombuffer(Snapshot.objects.get(pk=pk, made=made).table, ROW))


def _columns(rows: Any) -> StandingsArray:
    return {name: np.ascontiguousarray(rows[name]) for name in COLUMNS}

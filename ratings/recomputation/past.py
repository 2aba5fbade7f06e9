"""A ladder's counted results, read into arrays without holding any lock."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from ratings.engine.archive import Archive
from ratings.models import Entry, Ladder
from ratings.models.ladder import end_of
from ratings.models.standing import Totals

RESULT = np.dtype([("id", "i8"), ("day", "i4"), ("length", "i2"), ("awaits_lines", "?")])
ENTRY = np.dtype(
    [
        ("result", "i8"),
        ("member", "i8"),
        ("side", "i2"),
        ("place", "i2"),
        ("won", "?"),
        ("scored", "f8"),
        ("points_against", "f8"),
    ]
)
BATCH = 10_000


@dataclass
class Past:
    """`results` are in the archive's order."""

    archive: Archive[int]
    totals: dict[int, Totals]
    results: Any

    def ids(self, *, late: bool, since: date = date.min) -> dict[int, int]:
        """By position, of the results that await their ledger lines, or of the others."""
        chosen = (self.results["awaits_lines"] == late) & (self.results["day"] >= since.toordinal())
        return dict(zip(np.flatnonzero(chosen).tolist(), self.results["id"][chosen].tolist(), strict=True))


def read_past(ladder: Ladder, newest_result: int, until: date | None = None) -> Past:
    counted = ladder.results.counted().filter(pk__lte=newest_result)
    if until:
        counted = counted.filter(at__lte=end_of(until))
    rows = counted.order_by("at", "pk").values_list("pk", "at", "length", "awaits_lines").iterator(BATCH)
    results = np.fromiter(((pk, at.toordinal(), length, late) for pk, at, length, late in rows), RESULT)
    entries = _entries(Entry.objects.filter(result__in=counted))
    # A result restored between the two reads is left out. The request that came with it overtakes this run.
    entries = entries[np.isin(entries["result"], results["id"])]

    by_id = np.argsort(results["id"])
    position = by_id[np.searchsorted(results["id"], entries["result"], sorter=by_id)]
    members, member = np.unique(entries["member"], return_inverse=True)
    day, length = results["day"][position], results["length"][position]
    wins, scored, conceded = (
        np.bincount(member, entries[column]) for column in ("won", "scored", "points_against")
    )
    totals = zip(wins.astype(int).tolist(), scored.tolist(), conceded.tolist(), strict=True)
    return Past(
        Archive.of_entries(
            members.tolist(), position, day, length, entries["side"], entries["place"], member
        ),
        dict(zip(members.tolist(), totals, strict=True)),
        results[np.unique(position)],
    )


def _entries(entries: QuerySet[Entry]) -> Any:
    rows = entries.annotate(scored=Coalesce("points", 0.0)).values_list(*ENTRY.names or ())
    return np.fromiter(rows.iterator(BATCH), ENTRY)

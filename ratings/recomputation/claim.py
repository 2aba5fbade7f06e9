"""One process at a time works on a ladder's requests."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.db.models import QuerySet

from core.leases import Lease, is_free, released
from core.wording import Sentence
from ratings.models import Kind, Ladder, Recomputation
from ratings.standings.short_transactions import ShortTransactions
from ratings.standings.writer import join_notes

PATIENCE = 60
# When causes merge, their ledger line is of the first of these kinds, and its note names them all.
CAUSES = (Kind.SETTINGS, Kind.VOID, Kind.CORRECTION, Kind.RECALIBRATION)


class Overtaken(Exception):
    """The ladder's past changed again, or another process took over: what was worked out is stale."""


@dataclass
class Claim:
    """`ladder` and `newest_result` are as they were when every request so far was claimed.

    `turning` are the results that calibrated somebody, if nothing else has changed the past. Results from
    the day `since` on were rated from a past that has changed.
    """

    ladder: Ladder
    newest_result: int
    lease: Lease
    kind: Kind
    note: Sentence
    turning: list[int]
    since: date
    transactions: ShortTransactions

    @staticmethod
    @transaction.atomic
    def take(ladder_id: int, lease: Lease) -> "Claim | None":
        ladder = Ladder.objects.locked(ladder_id)
        requests = list(ladder.recomputations.order_by("pk"))
        if not requests or not all(is_free(each, PATIENCE) for each in requests):
            return None
        kinds = {each.kind for each in requests}
        kind = next(kind for kind in CAUSES if kind in kinds)
        claim = Claim(
            ladder,
            newest_result=ladder.results.newest_id(),
            lease=lease,
            kind=kind,
            note=join_notes(each.note for each in requests),
            turning=[each.result_id for each in requests if each.result_id and kind == Kind.RECALIBRATION],
            since=min(each.since or date.max for each in requests),
            transactions=ShortTransactions(ladder_id),
        )
        lease.take(ladder.recomputations.all(), requests)
        if claim.kind != Kind.RECALIBRATION:
            ladder.outdate()
        return claim

    @property
    def requests(self) -> QuerySet[Recomputation]:
        return self.lease.held(self.ladder.recomputations.all())

    @contextmanager
    def step(self) -> Iterator[Ladder]:
        with self.transactions.step() as ladder:
            # A busy ladder calibrates someone all the time. Starting again for that would never end.
            newer = ladder.recomputations.filter(lease="").exclude(kind=Kind.RECALIBRATION)
            if newer.exists() or not self.lease.renew(ladder.recomputations.all()):
                raise Overtaken
            yield ladder

    def release(self) -> None:
        with transaction.atomic():
            Ladder.objects.locked(self.ladder.pk)
            self.requests.update(**released())

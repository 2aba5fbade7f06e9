"""One process at a time works on a ladder's requests. A claim runs out, so a crash only delays them."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from ratings.models import Kind, Ladder, Recomputation
from ratings.standings.short_transactions import ShortTransactions
from ratings.standings.writer import join_notes

# It doubles with each attempt that never ended, so a huge ladder gets its time and a broken one rests.
LEASE = timedelta(minutes=1)
MAX_DOUBLINGS = 6
# When causes merge, their ledger line is of the first of these kinds, and its note names them all.
CAUSES = (Kind.SETTINGS, Kind.VOID, Kind.CORRECTION, Kind.RECALIBRATION)


class Overtaken(Exception):
    """The ladder's past changed again, or another process took over: what was worked out is stale."""


@dataclass
class Claim:
    """`ladder` and `newest_result` are as they were when every request so far was claimed.

    `turning` are the results that calibrated somebody, if nothing else has changed the past.
    """

    ladder: Ladder
    newest_result: int
    token: uuid.UUID
    lease: timedelta
    kind: Kind
    note: str
    turning: list[int]
    transactions: ShortTransactions

    @staticmethod
    @transaction.atomic
    def take(ladder_id: int) -> "Claim | None":
        ladder, now = Ladder.objects.locked(ladder_id), timezone.now()
        requests = list(ladder.recomputations.order_by("pk"))
        if not requests or any(each.claimed_until and each.claimed_until > now for each in requests):
            return None
        attempts, kinds = max(each.attempts for each in requests), {each.kind for each in requests}
        kind = next(kind for kind in CAUSES if kind in kinds)
        claim = Claim(
            ladder,
            newest_result=ladder.results.newest_id(),
            token=uuid.uuid4(),
            lease=LEASE * 2 ** min(attempts, MAX_DOUBLINGS),
            kind=kind,
            note=join_notes(each.note for each in requests),
            turning=[each.result_id for each in requests if each.result_id and kind == Kind.RECALIBRATION],
            transactions=ShortTransactions(ladder_id),
        )
        ladder.recomputations.update(
            claim=claim.token, claimed_until=now + claim.lease, attempts=attempts + 1
        )
        if claim.kind != Kind.RECALIBRATION:
            ladder.outdate()
        return claim

    @property
    def requests(self) -> QuerySet[Recomputation]:
        return self.ladder.recomputations.filter(claim=self.token)

    @contextmanager
    def step(self) -> Iterator[Ladder]:
        with self.transactions.step() as ladder:
            # A busy ladder calibrates someone all the time. Starting again for that would never end.
            newer = ladder.recomputations.filter(claim=None).exclude(kind=Kind.RECALIBRATION)
            if newer.exists() or not self.requests.update(claimed_until=timezone.now() + self.lease):
                raise Overtaken
            yield ladder

    def release(self) -> None:
        with transaction.atomic():
            Ladder.objects.locked(self.ladder.pk)
            self.requests.update(claim=None, claimed_until=None, attempts=0)

"""Ledger lines for results that were imported, back-dated or corrected: what would have been shown then."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

import msgspec
from django.db import connection

from ratings import bulk
from ratings.books import Books, Postings
from ratings.engine.hindsight import Hindsight, Outcomes
from ratings.models import Entry, Kind, Ladder, LedgerLine, Result, Standing
from ratings.recomputation.claim import Claim
from ratings.recomputation.past import Past

RESULTS_PER_STEP = 400
LINE = "member_id", "kind", "at", "change", "result_id", "workings"
RATINGS = ", ".join(f"{figure} = %s" for figure in Entry.RATINGS)


class LatePostings(Postings):
    """Moves ledger totals alone, which is far quicker than opening the standings."""

    def __init__(self, ladder: Ladder, member_ids: Iterable[int]) -> None:
        super().__init__(ladder, member_ids)
        self.credits: dict[int, float] = defaultdict(float)

    def credit(self, member_id: int, change: float) -> None:
        self.credits[member_id] += change

    def save(self) -> None:
        super().save()
        opened = Standing.objects.filter(pk__in=self.members).values_list("pk", flat=True)
        if new := self.members.difference(opened):
            Books(self.ladder, new).save()
        totals = ((change, pk) for pk, change in self.credits.items())
        bulk.update(Standing, "ledger_total = ledger_total + %s", "member_id = %s", totals)


def write_late_lines(claim: Claim, past: Past) -> None:
    if not past.late:
        return
    hindsight = Hindsight(past.archive, claim.ladder.settings, list(past.late))
    replayed = ((result_id, hindsight.play(position)) for position, result_id in past.late.items())
    while batch := dict(islice(replayed, RESULTS_PER_STEP)):
        _write(claim, batch)


def _write(claim: Claim, batch: dict[int, Outcomes[int]]) -> None:
    results = Result.objects.filter(pk__in=batch)
    times, lines, ratings = dict(results.values_list("pk", "at")), [], []
    # A result that has gone or moved since the past was read came with a request, so the step will refuse.
    for pk in filter(times.__contains__, batch):
        at = connection.ops.adapt_datetimefield_value(times[pk])
        for member, (_, _, change) in batch[pk].items():
            workings = msgspec.json.encode(LedgerLine.workings_of(change)).decode()
            lines.append((member, Kind.RESULT.value, at, change.points, pk, workings))
            ratings.append((*change.before[:2], *change.after[:2], pk, member))
    with claim.step() as ladder:
        postings = LatePostings(ladder, (member for member, *_ in lines))
        for pk, outcomes in batch.items():
            for member, outcome in outcomes.items():
                postings.balance(member, times[pk].date(), *outcome)
        bulk.insert(LedgerLine, LINE, lines)
        postings.save()
        # Adding nought keeps the database to the index of results: a member's own would list all of theirs.
        bulk.update(Entry, RATINGS, "result_id = %s AND member_id + 0 = %s", ratings)
        results.update(awaits_lines=False)

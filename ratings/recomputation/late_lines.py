"""Ledger lines for results that were imported, back-dated or corrected: what would have been shown then."""

from itertools import islice

from core import bulk
from ratings.engine.replay import Played, replay
from ratings.models import Entry, Kind, Ladder, Result, Standing
from ratings.recomputation.claim import Claim
from ratings.recomputation.past import Past
from ratings.sentences import Note
from ratings.standings.writer import LedgerWriter, Line, StandingsWriter

RESULTS_PER_STEP = 400
FIGURES = ", ".join(f"{figure} = %s" for figure in Entry.FIGURES)


def write_late_lines(claim: Claim, past: Past) -> None:
    if not past.late:
        return
    replayed = zip(
        past.late.values(), replay(past.archive, claim.ladder.settings, list(past.late)), strict=True
    )
    while batch := dict(islice(replayed, RESULTS_PER_STEP)):
        with claim.step() as ladder:
            _write(ladder, batch)


def _write(ladder: Ladder, batch: dict[int, dict[int, Played]]) -> None:
    results = Result.objects.filter(pk__in=batch)
    times, entries = dict(results.values_list("pk", "at")), []
    postings = LedgerWriter(ladder, (member for played in batch.values() for member in played))
    calibrated = Note.CALIBRATED()
    # An import that is being undone deletes its results before it asks for a recomputation.
    for pk in filter(times.__contains__, batch):
        for member, (earlier, before, after, change, turn, caused) in batch[pk].items():
            if earlier:
                postings.post(Line(member, Kind.RECALIBRATION, times[pk], earlier, pk, note=calibrated))
            postings.post_result(member, pk, times[pk], before, after, change)
            if caused:
                postings.post(Line(member, Kind.RECALIBRATION, times[pk], caused, pk))
            entries.append((*Entry.figures_of(after, change, turn, caused or None), pk, member))
    postings.save_lines()
    _credit(postings)
    # Adding nought keeps the database to the index of results: a member's own would list all of theirs.
    bulk.update(Entry, FIGURES, "result_id = %s AND member_id + 0 = %s", entries)
    results.update(awaits_lines=False)


def _credit(postings: LedgerWriter) -> None:
    """Moves the ledgers' totals alone, which is far quicker than opening the standings."""
    opened = Standing.objects.filter(pk__in=postings.credits).values_list("pk", flat=True)
    if new := postings.credits.keys() - set(opened):
        StandingsWriter(postings.ladder, new).save()
    totals = ((change, pk) for pk, change in postings.credits.items())
    bulk.update(Standing, "ledger_total = ledger_total + %s", "member_id = %s", totals)

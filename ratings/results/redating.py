"""Bringing a ladder back from the future, where a host's clock had put it."""

from datetime import date, datetime

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from ratings.models import Entry, Kind, Ladder, LedgerLine, Standing
from ratings.sentences import Note
from ratings.standings.short_transactions import ShortTransactions

LINES_PER_STEP = 1000


@transaction.atomic
def date_no_later(ladder: Ladder, now: datetime) -> None:
    """Matches' results that are dated later move to this time, and keep their order. Typed dates stay."""
    ladder = Ladder.objects.locked(ladder.pk)
    ahead = ladder.results.filter(at__gt=now).exclude(match_id="")
    if ahead.filter(rated=True).exists():
        ladder.recomputations.create(kind=Kind.CORRECTION, note=Note.CLOCK(), since=now.date())
    entries = Entry.objects.filter(result__in=ahead)
    # Until the recomputation, their next results are rated from these standings.
    played = Standing.objects.filter(member__in=entries.values("member"), last_played__gt=now.date())
    played.update(last_played=now.date())
    entries.update(at=now)
    LedgerLine.objects.filter(result__in=ahead).update(at=now)
    ahead.update(at=now)
    Ladder.objects.filter(pk=ladder.pk, latest_at__gt=now).update(latest_at=_latest(ladder))


def turn_back(today: date) -> None:
    """Each ladder that is for a later day goes back to this one, or to that of its latest result."""
    for ladder in Ladder.objects.filter(as_of__gt=today):
        transactions = ShortTransactions(ladder.pk)
        while _day_for(ladder, today) < ladder.as_of:
            with transactions.step() as ladder:
                if not _move_lines(ladder, day := _day_for(ladder, today)):
                    ladder.as_of, ladder.latest_at = day, _latest(ladder)
                    ladder.save(update_fields=["as_of", "latest_at"])
                    ladder.snapshots.filter(day__gte=day).delete()
                    ladder.recomputations.create(kind=Kind.CORRECTION, note=Note.CLOCK())


def _latest(ladder: Ladder) -> datetime | None:
    latest: datetime | None = ladder.results.filter(rated=True).aggregate(at=Max("at"))["at"]
    return latest


def _day_for(ladder: Ladder, today: date) -> date:
    return max(today, latest.date()) if (latest := _latest(ladder)) else today


def _move_lines(ladder: Ladder, day: date) -> bool:
    """Some of the adjustments that were posted for later days. False if there were none."""
    ahead = LedgerLine.objects.filter(member__ladder=ladder, day__gt=day)
    lines = LedgerLine.objects.filter(pk__in=list(ahead.values_list("pk", flat=True)[:LINES_PER_STEP]))
    # These are posted again when their day really comes. Meanwhile the recomputation cancels them.
    lines.filter(kind__in=[Kind.SEASON, Kind.MONTH]).update(kind=Kind.CORRECTION, note=Note.CLOCK())
    return bool(lines.update(day=day, at=timezone.now()))

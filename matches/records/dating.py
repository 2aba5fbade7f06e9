"""Putting the chain's dates right, after a host's clock has been ahead. What was signed stays as it is."""

from datetime import UTC, datetime

from django.db import transaction

from core.uptime import site_time, wall_time
from matches.fairness.sitechain import ClockSetBack, Entry
from matches.models import ChainEntry, Match
from matches.records.chain import append_entry, lock_chain
from ratings.models import Ladder, Result
from ratings.results.redating import date_no_later

# Hosts' clocks differ a little, and nothing is put right for less than this.
LEEWAY = 60_000


def clock_is_believable() -> bool:
    """A clock that is behind the chain may have been put right, or may now be slow.

    No less time can have passed than the site has counted. So a clock may take back a leap, but no more.
    """
    now = wall_time() + LEEWAY
    # Site time began at the date of the site's first start.
    dated, counted = 0, 0
    if (first := ChainEntry.objects.first()) and first.entry.at <= now:
        rows = ChainEntry.objects.order_by("-position").iterator(100)
        last = next(row for row in rows if row.entry.at <= now)
        if last.site_time is not None:
            dated, counted = last.entry.at, last.site_time
    return dated + site_time() - counted <= now


def set_chain_back() -> None:
    """From here on, every match that is dated later than now counts as having ended now."""
    # The first look is so that a chain with nothing wrong needs no lock.
    if not newest_if_ahead():
        return
    with transaction.atomic():
        lock_chain()
        if last := newest_if_ahead():
            now = datetime.fromtimestamp(append_entry(last, wall_time(), ClockSetBack()).at / 1000, UTC)
            ahead = Match.objects.filter(ended__gt=now)
            results = Result.objects.filter(match_id__in=ahead.values("pk"))
            for ladder in Ladder.objects.filter(pk__in=results.values("ladder")).order_by("pk"):
                date_no_later(ladder, ladder.on_clock(now))
            ahead.update(ended=now)


def newest_if_ahead() -> Entry | None:
    last = ChainEntry.objects.newest()
    return last if last and last.at > wall_time() + LEEWAY else None

"""Adding to the site chain, and putting a finished match's record together."""

import msgspec

from core.uptime import site_time, wall_time
from matches.fairness.log import Log
from matches.fairness.record import FinalScore
from matches.fairness.sitechain import GENESIS, Body, Entry, SettingsChanged
from matches.models import ChainEntry, Match, Site
from ratings.engine import Settings
from ratings.models import Ladder


def lock_chain() -> None:
    """Until the caller's transaction ends. Locks are taken in one order: a match, the chain, a ladder."""
    Site.key()
    Site.objects.select_for_update().get()


def extend_chain(body: Body, match: Match | None = None) -> Entry:
    """Sign the next entry. The lock lasts as long as the caller's transaction, so it orders results too."""
    lock_chain()
    last = ChainEntry.objects.newest()
    # Results must not go back in time, whatever the clock says. `matches.records.dating` sees to a fast one.
    return append_entry(last, max(wall_time(), last.at if last else 0), body, match)


def append_entry(last: Entry | None, at: int, body: Body, match: Match | None = None) -> Entry:
    """Call it under the chain's lock."""
    entry = Entry.after(last.head if last else GENESIS, at, body, Site.key())
    stored = msgspec.json.encode(entry).decode()
    ChainEntry.objects.create(position=entry.position, body=stored, match=match, site_time=site_time())
    return entry


def chain_settings(ladder: Ladder, settings: Settings, **_: object) -> None:
    """Call it before the ladder is given these settings."""
    if ladder.is_online:
        lock_chain()
        stored = Ladder.objects.filter(pk=ladder.pk).first() or Ladder()
        if settings != stored.settings:
            extend_chain(SettingsChanged.to(settings.to_dict()))


def log_of(match: Match) -> bytes:
    """The record if there is one, and else the terms and the events so far."""
    return record_of(match) if match.has_record else msgspec.json.encode(_so_far(match, match.table.log))


def record_of(match: Match) -> bytes:
    log = match.table.log
    assert log
    sealed = {"result": FinalScore.of(log), "entry": msgspec.Raw(match.entry.body)}
    heading = {"format": "gammonchain record", "version": log.terms.record_version}
    return msgspec.json.encode(heading | _so_far(match, log) | sealed)


def _so_far(match: Match, log: Log | None) -> dict[str, object]:
    events = match.events.order_by("number").values_list("body", flat=True) if log else ()
    return {"terms": log and log.terms, "events": [msgspec.Raw(body) for body in events]}

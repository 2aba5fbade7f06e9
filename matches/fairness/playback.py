"""From a match's events to the history that replays, exports and analysis work on."""

from collections.abc import Iterable
from itertools import accumulate

from matches.backgammon.history import History
from matches.fairness.events import Event
from matches.fairness.log import Log
from matches.fairness.terms import Terms


def history_of(terms: Terms, events: Iterable[Event], names: tuple[str, str]) -> History:
    """For events that were checked when they were stored, or by `verify_record`."""
    logs = list(accumulate(events, Log.replayed, initial=Log.begin(terms)))
    return History.of(names, (log.match for log in logs), forfeited=logs[-1].ending != "finished")

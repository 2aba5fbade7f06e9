"""The history behind a match or an upload. Neither changes once it can be replayed, so it is remembered."""

from dataclasses import replace
from functools import lru_cache

from matches.analysis.models import Upload
from matches.backgammon.history import History
from matches.backgammon.transcripts import read_transcript
from matches.fairness.events import read_event
from matches.fairness.playback import history_of
from matches.models import Match

# Few, because the largest upload takes tens of megabytes.
REMEMBERED = 12


def match_history(match: Match) -> History:
    """Only for a match that has ended. The names are today's, because they can be changed or erased."""
    assert match.ended
    seats = match.seats.all()
    left, right = (" + ".join(seat.label for seat in seats if seat.side == side) for side in (0, 1))
    return replace(_played(match.id), names=(left, right))


@lru_cache(REMEMBERED)
def _played(match_id: str) -> History:
    match = Match.objects.get(pk=match_id)
    if not (log := match.table.log):
        return History.of(("", ""), [match.table.match])
    bodies = match.events.order_by("number").values_list("body", flat=True)
    return history_of(log.terms, map(read_event, bodies), ("", ""))


@lru_cache(REMEMBERED)
def upload_history(upload_id: str) -> History:
    upload = Upload.objects.get(pk=upload_id)
    return read_transcript(bytes(upload.source), as_played=upload.as_played)

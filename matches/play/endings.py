"""The one place where a match ends. It runs in the action's transaction, under the match's lock."""

import logging
from datetime import UTC, datetime

from django.db import transaction
from django.utils import timezone

from core.fanout import publish
from matches.fairness.sitechain import MatchEnded
from matches.models import Match
from matches.records.chain import extend_chain
from matches.records.dice_statistics import count_dice
from matches.signals import match_ended
from matches.table.state import Table
from ratings.models import Ladder
from ratings.results.recording import Side, record_result

logger = logging.getLogger(__name__)


def end_match(table: Table) -> None:
    match = Match.objects.with_players().get(pk=table.id)
    if table.aborted:
        match.ending, match.ended = Match.ABORTED, timezone.now()
    else:
        assert table.log
        entry = extend_chain(MatchEnded(table.id, table.log.head), match)
        match.ending, match.ended = table.log.ending, datetime.fromtimestamp(entry.at / 1000, UTC)
        count_dice(match, table)
        sides = [
            Side(players, place=1 if side == table.match.winner else 2, points=table.match.score[side])
            for side, players in enumerate(match.sides)
        ]
        record_result(
            Ladder.objects.online(),
            sides,
            length=match.length,
            at=match.ended,
            rated=table.rated,
            match_id=match.id,
            ending=match.ending,
        )
    match.save(update_fields=["ending", "ended"])
    transaction.on_commit(
        lambda: logger.info("Match %s: %s. %s", match.id, match.ending, table.aborted or "")
    )
    match_ended.send(Match, match=match, table=table)
    publish("lobby")
    for player_id in {seat.player_id for seat in match.seats.all()}:
        publish(f"player:{player_id}")

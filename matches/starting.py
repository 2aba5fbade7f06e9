from collections.abc import Sequence

from django.db import transaction

from matches.backgammon import MONEY, Clock, TimeControl
from matches.eligibility import why_unrated
from matches.live.fanout import publish
from matches.live.uptime import site_time
from matches.models import ChainEntry, Match, MatchOptions, Seat
from matches.table.deadlines import next_deadline
from matches.table.state import Place, Table, encode_table
from ratings.models import Player


@transaction.atomic
def start_match(
    sides: Sequence[Sequence[Player]],
    options: MatchOptions,
    *,
    posted_rated: bool = False,
    poster_verified: bool = False,
    one_device: bool = False,
) -> Match:
    seating = [(side, player) for side, team in enumerate(sides) for player in team]
    players = [player for _, player in seating]
    match = Match(
        length=options.length,
        jacoby=options.jacoby and options.length == MONEY,
        clock=options.clock,
        one_device=one_device,
        unrated_because=why_unrated(
            players, posted_rated=posted_rated, poster_verified=poster_verified, one_device=one_device
        ),
    )
    now, control = site_time(), TimeControl.named(match.clock, match.length)
    table = Table(
        id=match.id,
        length=match.length,
        jacoby=match.jacoby,
        rated=not match.unrated_because,
        patient=one_device or any(player.is_bot for player in players),
        after=ChainEntry.objects.head(),
        places=[Place(side, p.pub, p.bot_level, away_since=None if p.is_bot else now) for side, p in seating],
        clock=Clock.full(control) if control else None,
        since=now,
    )
    deadline = next_deadline(table)
    assert deadline
    match.state, match.deadline = encode_table(table).decode(), deadline.at
    match.save(force_insert=True)
    Seat.objects.bulk_create(
        Seat(match=match, number=number, side=side, player=player)
        for number, (side, player) in enumerate(seating)
    )
    publish("lobby")
    for player in set(players):
        publish(f"player:{player.pk}")
    return match

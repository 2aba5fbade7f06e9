"""Who is here. A seat is away while its player has no socket open to the table, in any process."""

from core.fanout import PROCESS
from core.rate_limits import TooOften
from core.uptime import site_time
from matches.models import Connection, Process, Seat
from matches.play.actions import act
from matches.signals import presence_changed
from matches.table.dealer import Dealer

# Ten missed beats: the process has died without closing its connections.
SILENCE = 10_000

# More tabs than anyone keeps open. With the limit on each socket's messages, it bounds a player's in all.
MAX_SOCKETS = 30

departed: set[int] = set()
"""Closed sockets whose rows a chore has yet to delete. They wait here for as long as the database is down."""


def arrive(player_id: int, match_id: str | None) -> int:
    if Connection.objects.filter(player=player_id).count() >= MAX_SOCKETS:
        raise TooOften("open tabs", 10)
    row = Connection(process_id=PROCESS, player_id=player_id, match_id=match_id)
    _change(row, arriving=True)
    return row.pk


def depart(connection_id: int) -> None:
    if row := Connection.objects.filter(pk=connection_id).first():
        _change(row, arriving=False)
    departed.discard(connection_id)


def report_in() -> bool:
    """Say that this process lives, and tidy up after dead ones. False if it had been given up itself."""
    now = site_time()
    known = Process.objects.filter(pk=PROCESS).update(seen=now)
    if not known:
        Process.objects.create(pk=PROCESS, seen=now)
    for process in Process.objects.filter(seen__lt=now - SILENCE):
        for connection_id in process.connections.values_list("pk", flat=True):
            depart(connection_id)
        process.delete()
    return bool(known)


def _change(row: Connection, *, arriving: bool) -> None:
    write = row.save if arriving else row.delete
    if row.match_id is None:
        write()
        return
    here = {"match": row.match_id, "player": row.player_id}

    # Under the match's lock, so that a tab closing can't overwrite another tab opening.
    def mark(dealer: Dealer) -> None:
        write()
        present = arriving or Connection.objects.filter(**here).exists()
        for seat in Seat.objects.filter(**here).values_list("number", flat=True):
            if dealer.mark(seat, present=present):
                presence_changed.send(Seat, match_id=row.match_id, seat=seat, present=present)

    act(row.match_id, mark)

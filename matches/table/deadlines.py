"""What happens to a table when nobody does anything."""

from typing import NamedTuple

from matches.backgammon import other
from matches.fairness.events import Forfeit, ForfeitReason, Start
from matches.table.state import Table

READY = 45_000
READY_BY_INVITATION = 5 * 60_000
NEXT_GAME = 10_000
GRACE = 90_000
# A quitter must not get off because their opponent is reloading as the grace period ends.
BLINK = 15_000
IDLE = 10 * 60_000
IDLE_LIMIT = f"up to {IDLE // 60_000} minutes a move"
PATIENCE = 7 * 24 * 3_600_000
NOT_READY = "A player wasn't ready in time."


class Deadline(NamedTuple):
    at: int
    outcome: Start | Forfeit | str
    """The server's action, or its reason for aborting."""


def next_deadline(table: Table) -> Deadline | None:
    if table.over:
        return None
    forgotten = Deadline(table.since + PATIENCE, "Nobody played for 7 days.")
    if not table.started:
        wait = READY_BY_INVITATION if table.by_invitation else READY
        return forgotten if table.patient else Deadline(table.since + wait, NOT_READY)
    if (side := table.waiting) is None:
        return Deadline(table.since + NEXT_GAME, Start())

    def forfeit(at: int, reason: ForfeitReason) -> Deadline:
        also_away = table.captain(other(side)).away_since if reason == "disconnect" else None
        if also_away is not None or len(table.missing_links) > 1:
            return Deadline(max(at, (also_away or 0) + BLINK), "Both sides were away.")
        return Deadline(at, Forfeit(side, reason))

    candidates = [forgotten]
    if table.clock and table.clock.flag_falls is not None:
        candidates.append(forfeit(table.clock.flag_falls, "time"))
    elif not table.patient:
        candidates.append(forfeit(table.since + IDLE, "abandoned"))
    if (grace := grace_ends(table)) is not None:
        candidates.append(forfeit(grace, "disconnect"))
    return min(candidates, key=lambda deadline: deadline.at)


def grace_ends(table: Table) -> int | None:
    """Without a clock there is no hurry, so being away is no worse than thinking."""
    if table.patient or not table.clock or (side := table.waiting) is None:
        return None
    away = table.captain(side).away_since
    return None if away is None else max(away, table.since) + GRACE


def unready(table: Table) -> list[int]:
    """The seats that keep a table from starting."""
    if not (log := table.log):
        return [seat for seat, place in enumerate(table.places) if not place.terms]
    late = [seat for seat in range(len(table.places)) if seat not in log.ready]
    return late or [seat for seat in log.captains if table.places[seat].owes_link]

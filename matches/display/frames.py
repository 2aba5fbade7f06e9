"""What a table's socket sends: everything that the page needs to catch up with a snapshot."""

from html import escape

import msgspec

from matches.backgammon import BAR, MONEY, Game, Phase, Side, legal_steps, notation, other
from matches.display.narration import read_notes
from matches.display.pieces import draw_pieces, journeys, stacks_of
from matches.display.status import Status
from matches.display.viewer import Viewer
from matches.play.snapshots import Snapshot
from matches.table.deadlines import grace_ends, next_deadline
from matches.table.state import Table


def frame(snapshot: Snapshot, viewer: Viewer, since: int) -> dict[str, object]:
    """For a browser that already has the events before number `since`."""
    table, game = snapshot.table, snapshot.table.match.game
    events = snapshot.events[since - snapshot.first :]
    choices = viewer.choices(table)
    clock = table.clock and table.clock.at(snapshot.now)
    return {
        "type": "table",
        "since": since,
        "count": snapshot.count,
        "head": table.log.head if table.log else "",
        "terms": table.log.terms if table.log and not since else None,
        "events": [msgspec.Raw(body) for body, _ in events],
        "notes": _move_list([notes for _, notes in events]),
        "pieces": draw_pieces(table.match, viewer.near),
        "journeys": journeys(game.last_play[0], game.last_play[2], viewer.near) if game.last_play else [],
        "text": _text(table, viewer),
        "choices": choices,
        "turn": _turn(table, viewer) if "play" in choices or "suggest" in choices else None,
        "join": [seat for seat in viewer.seats if not table.places[seat].terms and not table.over],
        "links": [seat for seat in table.missing_links if seat in viewer.seats],
        "waiting": table.waiting,
        "captains": table.log.captains if table.log else [],
        "away": [place.away_since is not None and not table.over for place in table.places],
        "clock": clock and {"banks": clock.banks, "running": clock.running, "delay": clock.delay},
        "countdown": _countdown(table, snapshot.now),
        "stakes": _stakes(table),
        "over": table.over,
    }


def _move_list(stored: list[str]) -> str:
    return "".join(
        f'<li class="heading">{escape(text)}</li>'
        if side is None
        else f'<li class="side-{side}"><b>{dice}</b> {escape(text)}</li>'
        for notes in stored
        for side, text, dice in read_notes(notes)
    )


def _text(table: Table, viewer: Viewer) -> dict[str, str | int]:
    match = table.match
    return {
        "status": str(Status(table, viewer)),
        "game": "" if match.length in (MONEY, 1) else f"Game {match.number}" + " · Crawford" * match.crawford,
        "score0": match.score[0],
        "score1": match.score[1],
        "pips0": match.game.seen_by(0).pips,
        "pips1": match.game.seen_by(1).pips,
    }


def turn_to_draft(game: Game, near: Side) -> dict[str, object]:
    """What a browser needs to put a play together."""
    assert game.dice
    return {
        "side": game.turn,
        "options": legal_steps(game.board, game.dice),
        "bearingOff": game.board.bearing_off_freely,
        "stacks": stacks_of(game.turn, near),
        "hitTo": stacks_of(other(game.turn), near)[BAR],
    }


def _turn(table: Table, viewer: Viewer) -> dict[str, object]:
    return turn_to_draft(table.match.game, viewer.near) | {
        # Only the side on turn gets this far, and only its members can have suggested anything.
        "suggestions": [
            {
                "from": name,
                "text": notation(place.suggestion),
                "moves": [step[:2] for step in place.suggestion],
            }
            for name, place in zip(viewer.names, table.places, strict=True)
            if place.suggestion
        ],
    }


def _stakes(table: Table) -> list[int] | None:
    """What giving up a money game would cost each side."""
    if table.length != MONEY or table.over or not (log := table.log):
        return None
    return [max(log.conceded_by(side).score) for side in (0, 1)]


def _countdown(table: Table, now: int) -> dict[str, object] | None:
    """A deadline that the clocks don't show."""
    deadline = next_deadline(table)
    if deadline is None:
        return None
    if table.match.game.phase is Phase.OVER:
        label = "Next game in"
    elif table.patient:
        return None
    elif not table.started:
        label = "Time to get ready:" if table.log else "The match waits another"
    elif deadline.at == grace_ends(table):
        label = "Away. Forfeits in"
    elif table.clock is None:
        label = "Time left for this move:"
    else:
        return None
    return {"label": label, "left": deadline.at - now}

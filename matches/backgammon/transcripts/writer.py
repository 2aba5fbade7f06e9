"""From a history to the `.mat` text that GNU Backgammon and eXtreme Gammon import."""

import re
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from matches.backgammon.board import Side
from matches.backgammon.history import Act, GameHistory, History, Turn
from matches.backgammon.match import MONEY, Match
from matches.backgammon.plays import legal_plays
from matches.backgammon.transcripts.endings import ending_tag, last_games
from matches.backgammon.transcripts.errors import printable
from matches.backgammon.transcripts.layout import OPENING_POSITION
from matches.backgammon.transcripts.snowie import write_position

_LEFT_WIDTH = 32
# GNU Backgammon cuts a name here, even in the middle of a character.
_NAME_BYTES = 31
_TAG_LENGTH = 200


def write_transcript(history: History, tags: Mapping[str, str] | None = None) -> str:
    """`tags` are further header lines, such as `{"Site": …, "EventDate": "2027.01.31"}`. Save it as UTF-8."""
    header = {**(tags or {}), **_tags(history)}
    lines = [f'; [{name} "{printable(value)[:_TAG_LENGTH]}"]' for name, value in header.items()]
    lines += ["", f"{history.length} point match"]
    left, right = (column_name(name, side) for side, name in enumerate(history.names))
    bounds = [*((game.start, game.end) for game in history.games[:-1]), *last_games(history)]
    for (start, end), game in zip_longest(bounds, history.games):
        scores = f" {f'{left} : {start.score[0]}':<{_LEFT_WIDTH + 4}}  {right} : {start.score[1]}"
        lines += ["", f" Game {start.number}", scores]
        cells = list(_cells(game)) if game else []
        if end.game.result and not cells:
            # GNU Backgammon counts the result of a game without a roll only once a position is set up.
            lines.append(f"; Set Pos={OPENING_POSITION}/0")
        lines += _rows([*cells, *_wins(end)])
    return "\n".join([*lines, "", ""])


def column_name(name: str, side: Side) -> str:
    """A colon would start the score, and a comma before a number a rating."""
    safe = re.sub(r":|,(?=[\s+]*\d)", " ", name)
    return printable(printable(safe).encode()[:_NAME_BYTES].decode(errors="ignore")) or f"Player {side + 1}"


def _tags(history: History) -> dict[str, str]:
    tags = {"Player 1": history.names[0], "Player 2": history.names[1], "Variation": "Backgammon"}
    starts = [game.start for game in history.games]
    if history.length == MONEY:
        tags["Jacoby"] = "On" if starts[0].jacoby else "Off"
        tags["Beaver"] = "On" if any(turn.act is Act.BEAVER for turn in history.turns()) else "Off"
    else:
        skipped = starts[-1].crawford_played and not any(start.crawford for start in starts)
        tags["Crawford"] = "Off" if skipped else "On"
    return tags | ({"Ending": ending} if (ending := ending_tag(history)) else {})


def _wins(end: Match) -> Iterator[tuple[Side, str]]:
    if result := end.game.result:
        whole_match = " and the match" * (end.length != MONEY and end.winner is not None)
        yield result.winner, f" Wins {result.points} point{'s' * (result.points != 1)}{whole_match}"


def _cells(game: GameHistory) -> Iterator[tuple[Side, str]]:
    unplayed = None
    for turn in game.turns:
        if turn.act is Act.ROLL:
            unplayed = turn
        elif turn.act is Act.PLAY:
            unplayed = None
            steps = " ".join(f"{source}/{target}{'*' * hit}" for source, target, hit in turn.steps)
            yield turn.side, f"{_roll(turn)} {steps or (write_position(turn.after) if turn.illegal else '')}"
        elif turn.act is Act.DOUBLE:
            yield turn.side, f" Doubles => {turn.before.game.cube.value * 2}"
        elif turn.act is Act.BEAVER:
            yield turn.side, f" Beavers => {turn.after.game.cube.value}"
        elif turn.act in (Act.TAKE, Act.PASS):
            yield turn.side, " Takes" if turn.act is Act.TAKE else " Drops"
    if unplayed and unplayed.dice:
        # GNU Backgammon makes a forced play by itself, and would hand the game to the side that gave it up.
        plays = legal_plays(unplayed.after.game.board, unplayed.dice)
        if len(plays) != 1 or any(plays[0].board.mover):
            yield unplayed.side, f"{_roll(unplayed)} ???"


def _roll(turn: Turn) -> str:
    assert turn.dice
    return f"{max(turn.dice)}{min(turn.dice)}:"


def _rows(cells: list[tuple[Side, str]]) -> Iterator[str]:
    rows: list[list[str]] = []
    for side, text in cells:
        if not rows or side == 0 or rows[-1][1]:
            rows.append(["", ""])
        rows[-1][side] = text.rstrip()
    for number, (left, right) in enumerate(rows, 1):
        label = "" if (left or right).startswith(" Wins") else f"{number})"
        yield f"{label:>4} {left:<{_LEFT_WIDTH}}  {right}".rstrip()

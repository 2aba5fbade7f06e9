"""Endings that the format can't state, spelled with empty games so that other programs reach our score.

An `Ending` tag in the header tells our own reader which games are only there for that.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from matches.backgammon.board import Side, Win, other
from matches.backgammon.game import Game, GameResult
from matches.backgammon.history import Act, History, Turn
from matches.backgammon.match import MONEY, Match
from matches.backgammon.transcripts.layout import WrittenGame, WrittenMatch

_WORDS = {Act.FORFEIT: "Forfeited", Act.CONCEDE: "Conceded"}
_TAG = re.compile(r"(?P<how>Forfeited|Conceded|Finished) (?P<when>in|after) game (?P<game>\d{1,5})")


def ending_tag(history: History) -> str:
    if turn := _given_up(history):
        when = "after" if turn.before.game.result else "in"
        return f"{_WORDS[turn.act]} {when} game {turn.before.number}"
    end = history.games[-1].end
    return f"Finished after game {end.number}" if _lost_to_jacoby(end) else ""


def last_games(history: History) -> Iterator[tuple[Match, Match]]:
    """The start and end of the last game, and of each empty one that has to follow it."""
    start, end = history.games[-1].start, history.games[-1].end
    if turn := _given_up(history):
        # No game is worth more than a backgammon, so the loser resigns games until the score is reached.
        end, winner = turn.before, other(turn.side)
        while end.score[winner] < (goal := turn.after.score[winner]):
            if end.game.result:
                yield start, end
                start = end = _empty_game(end)
            cube = end.game.cube.value
            win = Win(min(Win.BACKGAMMON, max(1, (goal - end.score[winner]) // cube)))
            end = end.scored(GameResult(winner, win * cube, win, "resigned"))
    yield start, end
    if _lost_to_jacoby(end):
        yield _empty_game(end), _empty_game(end)


class GivenUp(NamedTuple):
    loser: Side
    act: Act
    winners_score: int


def real_games(written: WrittenMatch) -> tuple[list[WrittenGame], GivenUp | None]:
    """The games that were played, and how the match was given up, if it was."""
    if not (tag := _TAG.fullmatch(written.tags.get("ending", ""))):
        return written.games, None
    count = sum(game.number <= int(tag["game"]) for game in written.games)
    games, empty = written.games[:count], written.games[count:]
    if not games or any(cell.kind != "wins" for game in empty for cell in game.cells):
        return written.games, None
    cells = written.games[-1].cells
    if not cells and tag["how"] == "Finished":
        return games, None
    act = next((act for act, word in _WORDS.items() if word == tag["how"]), None)
    if not act or not cells or cells[-1].kind != "wins" or cells[-1].side is None:
        return written.games, None
    if tag["when"] == "in":
        games[-1] = replace(games[-1], cells=[cell for cell in games[-1].cells if cell.kind != "wins"])
    winner = cells[-1].side
    return games, GivenUp(other(winner), act, written.games[-1].score[winner] + (cells[-1].points or 0))


def _given_up(history: History) -> Turn | None:
    turns = history.games[-1].turns
    return turns[-1] if turns and turns[-1].act in _WORDS else None


def _lost_to_jacoby(end: Match) -> bool:
    """GNU Backgammon applies the Jacoby rule whatever the header says, but it trusts a game's score line."""
    result = end.game.result
    gammon = result is not None and result.how == "borne off" and result.points > 1
    return gammon and end.length == MONEY and end.game.cube.owner is None


def _empty_game(match: Match) -> Match:
    return replace(match, number=match.number + 1, game=Game())

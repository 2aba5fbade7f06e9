"""How a game of a transcript ends. Resignations are seldom written: a result simply comes early."""

from dataclasses import replace

from matches.backgammon.board import Side, Win, other
from matches.backgammon.game import Phase
from matches.backgammon.history import Act
from matches.backgammon.match import MONEY
from matches.backgammon.transcripts.cells import Cell
from matches.backgammon.transcripts.errors import BadTranscript
from matches.backgammon.transcripts.game_reader import GameReader


def settle(reader: GameReader, cells: list[Cell], next_score: tuple[int, int] | None) -> None:
    """Ends the game as its result cells and the score line of the game after it say."""
    wins = next((cell for cell in cells if cell.kind == "wins"), None)
    resigns = next((cell for cell in cells if cell.kind == "resigns"), None)
    reader.cell = wins or resigns
    points = reader.cell.points if reader.cell and not reader.cell.text.startswith("00:") else None
    match = reader.match
    if match.game.result:
        if points is not None:
            _check(reader, points)
        return
    gains = [after - before for before, after in zip(match.score, next_score or match.score, strict=True)]
    if min(gains) == 0 < max(gains):
        winner = gains.index(max(gains))
        # The score line outranks a result that no resignation could be worth.
        points = points if points and points <= Win.BACKGAMMON * match.game.cube.value else max(gains)
    elif reader.cell:
        winner = _winner(reader, wins, resigns)
    else:
        return
    text = " ".join(cell.text for cell in cells).lower()
    whole_match = "match" in text and next_score is None and match.length != MONEY
    if points is None and whole_match:
        points = match.length - match.score[winner]
    elif points is None:
        points = match.worth(Win.BACKGAMMON if "backgammon" in text else Win(1 + ("gammon" in text)))
    if points:
        _resign(reader, winner, points)
    if points and whole_match and reader.match.winner is None:
        _amend(reader, reader.match.game.result.points, winner)  # type: ignore[union-attr]


def _winner(reader: GameReader, wins: Cell | None, resigns: Cell | None) -> Side:
    if wins and wins.side is not None:
        return wins.side
    if resigns and resigns.side is not None:
        # OpenGammon puts "Resigned Game" in the winner's column.
        return resigns.side if resigns.text.lower().startswith("resigned ") else other(resigns.side)
    game = reader.match.game
    if game.phase in (Phase.PLAY, Phase.DOUBLED) and game.deciding is not None:
        return other(game.deciding)
    raise BadTranscript(reader.located("The columns have lost their spacing, so the winner can't be told."))


def _resign(reader: GameReader, winner: Side, points: int) -> None:
    match, loser = reader.match, other(winner)
    game, cube = match.game, match.game.cube.value
    if points > Win.BACKGAMMON * cube:
        if match.length != MONEY and match.score[winner] + points >= match.length:
            reader.record(loser, Act.CONCEDE, match.concede(loser))
            return
        reader.irregular(f"With the cube on {cube}, a game is worth at most {Win.BACKGAMMON * cube} points.")
        points = Win.BACKGAMMON * cube
    if game.phase is Phase.DOUBLED and game.turn == winner and points == cube:
        reader.record(loser, Act.PASS, match.drop(loser))
        return
    # Elsewhere a player may resign at any time, and not only in their own turn.
    offered = reader.changed(
        phase=Phase.RESIGNING,
        turn=loser,
        board=game.seen_by(loser),
        dice=game.dice if game.turn == loser else None,
        resignation=Win(-(-points // cube)),
    )
    reader.record(loser, Act.OFFER_RESIGNATION, offered)
    reader.record(winner, Act.ACCEPT_RESIGNATION, offered.accept_resignation(winner))
    if not _agrees(reader, points):
        _amend(reader, points)


def _check(reader: GameReader, points: int) -> None:
    game = reader.match.game
    assert game.result
    if _agrees(reader, points):
        return
    if points == 1 and game.cube.owner is None and (reader.match.length == MONEY or reader.match.number == 1):
        # The Jacoby rule, unannounced. Some sites write a money game as the first game of a match.
        _amend(reader, points)
    else:
        reader.irregular(
            f"The plays and the cube give {reader.names[game.result.winner]} {game.result.points}."
        )


def _agrees(reader: GameReader, points: int) -> bool:
    """The last game's points are written in full, cut to what was needed, or wildly high."""
    match, result = reader.match, reader.match.game.result
    assert result
    reached = reader.turns[-1].before.score[result.winner] + points >= match.length
    return points == result.points or (match.length != MONEY and match.winner is not None and reached)


def _amend(reader: GameReader, points: int, match_winner: Side | None = None) -> None:
    """Makes the game that has just ended worth these points."""
    turn = reader.turns.pop()
    result = turn.after.game.result
    assert result
    after = replace(turn.after, score=turn.before.score).scored(replace(result, points=points))
    reader.match = after if match_winner is None else replace(after, winner=match_winner)
    reader.turns.append(replace(turn, after=reader.match))

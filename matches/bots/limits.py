"""What the engine may be asked. Outside these limits bgsage crashes, hangs or is silently wrong."""

from matches.backgammon import MAX_LENGTH, MONEY, ImpossiblePosition, Match
from matches.backgammon.cube import MAX_CUBE

MAX_DEPTH = 3


def check(match: Match, depth: int = 0) -> None:
    board, cube = match.game.board.checked(), match.game.cube
    if not (any(board.mover) and any(board.opponent)):
        raise ImpossiblePosition("The game is over: one side has no checkers left.")
    if not MONEY <= match.length <= MAX_LENGTH:
        raise ImpossiblePosition(f"The engine knows matches of up to {MAX_LENGTH} points.")
    if match.length and not all(0 <= points < match.length for points in match.score):
        raise ImpossiblePosition("Both scores must be below the length of the match.")
    if match.crawford and not (match.length and match.length - 1 in match.score):
        raise ImpossiblePosition("A Crawford game needs a player who is one point from winning.")
    if not (0 < cube.value <= MAX_CUBE and cube.value.bit_count() == 1):
        raise ImpossiblePosition(f"The cube must show a power of two up to {MAX_CUBE}.")
    if not 0 <= depth <= MAX_DEPTH:
        raise ValueError(f"The engine looks 0 to {MAX_DEPTH} rolls ahead.")

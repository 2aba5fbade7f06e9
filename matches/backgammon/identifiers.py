"""A position as one line of text, to paste into eXtreme Gammon or GNU Backgammon.

>>> match = Match(length=5).open((2, 4))
>>> xgid(match)
'XGID=-b----E-C---eE---c-e----B-:0:0:1:42:0:0:0:5:10'
>>> gnubg_id(match)
'4HPwATDgc/ABMA:cAmqAAAAAAAE'
"""

from base64 import b64encode

from matches.backgammon.board import BAR, Board, other
from matches.backgammon.game import Game, Phase
from matches.backgammon.match import MONEY, Match

_XG_CUBE_LIMIT = 10
_GNUBG_ENDINGS = {"borne off": 2, "resigned": 3, "passed": 4}


def xgid(match: Match) -> str:
    """With the side on turn at the bottom of the board."""
    game = match.game
    board = "".join(
        chr(ord("A" if count > 0 else "a") + abs(count) - 1) if count else "-"
        for count in signed_points(game.board)
    )
    cube = game.cube.value.bit_length() - 1
    dice = "D" if game.phase is Phase.DOUBLED else "{}{}".format(*_dice(match))
    rule = int(match.jacoby if match.length == MONEY else match.crawford)
    score = match.score[game.turn], match.score[other(game.turn)]
    fields = board, cube, signed_owner(game), 1, dice, *score, rule, match.length, max(_XG_CUBE_LIMIT, cube)
    return "XGID=" + ":".join(map(str, fields))


def gnubg_id(match: Match) -> str:
    return f"{position_id(match.game.board)}:{match_id(match)}"


def position_id(board: Board) -> str:
    """Each point is a 1 bit for every checker on it, then a 0."""
    return _packed([((1 << count) - 1, count + 1) for count in (*board.opponent, *board.mover)], 10)


def match_id(match: Match) -> str:
    """Side 0 is GNU Backgammon's player 0, as when it imports the match's transcript."""
    game = match.game
    ending = _GNUBG_ENDINGS[game.result.how if game.result else "resigned"]
    fields = [
        (game.cube.value.bit_length() - 1, 4),
        (3 if game.cube.owner is None else game.cube.owner, 2),
        (game.turn, 1),
        (match.crawford, 1),
        (ending if game.phase is Phase.OVER else 1, 3),
        (game.turn if game.deciding is None else game.deciding, 1),
        (game.phase is Phase.DOUBLED, 1),
        (game.resignation or 0 if game.phase is Phase.RESIGNING else 0, 2),
        *((die, 3) for die in _dice(match)),
        *((points, 15) for points in (match.length, *match.score)),
        (not (match.jacoby and match.length == MONEY), 1),
    ]
    return _packed(fields, 9)


def signed_points(board: Board) -> list[int]:
    """The opponent's bar, the mover's points 1 to 24 and the mover's bar, with the opponent negative."""
    mover, opponent = board
    return [-opponent[-1], *(mover[point] - opponent[23 - point] for point in range(BAR - 1)), mover[-1]]


def signed_owner(game: Game) -> int:
    return 0 if game.cube.owner is None else 1 if game.cube.owner == game.turn else -1


def _dice(match: Match) -> list[int]:
    return sorted(match.game.dice or (0, 0), reverse=True)


def _packed(fields: list[tuple[int, int]], size: int) -> str:
    """(value, width in bits) pairs, lowest bit first, in Base64."""
    bits = 0
    for value, width in reversed(fields):
        bits = bits << width | min(value, (1 << width) - 1)
    return b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")

"""The text of a transcript, cut into its header and games. Nothing here knows the rules."""

import re
from dataclasses import dataclass, field

from matches.backgammon.board import other
from matches.backgammon.match import MONEY
from matches.backgammon.transcripts.cells import Cell, read_row, split_rows
from matches.backgammon.transcripts.errors import BadTranscript, printable, quoted

# A 25-point match has about 1,500 cells. The limits bound the work that one upload can cause.
MAX_CELLS = 50_000
MAX_GAMES = 2_000
MAX_LINE = 500
# How eXtreme Gammon numbers the length of a money session.
UNLIMITED = 99_999

_TAG = re.compile(r'[;#]?\s*\[([^"]{1,40})"(.*)"\]')
_LENGTH = re.compile(
    r"(\d{1,5})[ -]*(?:points?|pt)\s+match\b|(?:money|unlimited) (?:game|session|match)$", re.IGNORECASE
)
_GAME = re.compile(r"game\s+(\d{1,5})\b(?!\s*:\s*\d)", re.IGNORECASE)
_SCORES = re.compile(r"(.*?) ?: ?(\d{1,9}) (.*?) ?: ?(\d{1,9})")
# GamesGrid and its heirs write a rating after each name.
_RATING = re.compile(r",\d[\d.]*$")
OPENING_POSITION = "-b----E-C---eE---c-e----B-"


@dataclass(slots=True)
class WrittenGame:
    number: int
    score: tuple[int, int]
    cells: list[Cell] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class WrittenMatch:
    length: int
    tags: dict[str, str]
    """By their names in lower case."""
    names: tuple[str, str]
    games: list[WrittenGame]


def read_layout(text: str) -> WrittenMatch:
    lines = re.split(r"\r*\n|\r", re.sub(r"\r{2,}", "\r", text.replace("\x1a", "")))
    first = next((index for index, line in enumerate(lines) if _GAME.match(line.strip())), len(lines))
    length, tags = _read_header(lines[:first])
    if first == len(lines):
        raise BadTranscript('There are no games in this transcript: no line reads "Game 1".')
    return WrittenMatch(length, tags, *_read_games(lines, first))


def _read_header(lines: list[str]) -> tuple[int, dict[str, str]]:
    length, tags = None, {}
    for line in filter(None, (line.strip()[:MAX_LINE] for line in lines)):
        if tag := _TAG.match(line):
            tags[tag[1].strip().lower()] = tag[2]
        elif stated := _LENGTH.match(line):
            length = int(stated[1] or MONEY)
    if length is None:
        raise BadTranscript(
            'This isn\'t a .mat transcript: no line such as "7 point match" comes before its games. '
            "Export the match as a Jellyfish (.mat) or text (.txt) file."
        )
    return MONEY if length == UNLIMITED else length, tags


def _read_games(lines: list[str], first: int) -> tuple[tuple[str, str], list[WrittenGame]]:
    indented = any(line.startswith(("  ", "\t", "\xa0")) for line in lines[first:])
    games: list[WrittenGame] = []
    names, heading, swapped, count = ("", ""), None, False, 0
    for number, line in enumerate(lines[first:], first + 1):
        if not (words := line.strip()):
            continue
        if words[0] in ";#" and (heading is None or line[0] in ";#"):
            if "Set Pos=" in words and OPENING_POSITION not in words:
                raise BadTranscript(
                    f"Line {number} sets up a position, and only whole games can be replayed."
                )
        elif len(line.rstrip()) > MAX_LINE:
            raise BadTranscript(f"Line {number} is longer than the limit of {MAX_LINE} characters.")
        elif heading is not None:
            here, score = _read_scores(words, number)
            names = names if games else here
            swapped = here != names and here == names[::-1]
            games.append(WrittenGame(heading, score[::-1] if swapped else score))
            heading = None
        elif game := _GAME.match(words):
            heading = int(game[1])
        elif _LENGTH.match(words):
            raise BadTranscript(f"A second match starts on line {number}. Put each match in its own file.")
        else:
            cells = games[-1].cells
            for part in split_rows(line):
                row = read_row(part, number, cells[-1].move if cells else 1, indented=indented)
                cells += map(_swap, row) if swapped else row
                count += len(row)
        if count > MAX_CELLS or len(games) > MAX_GAMES:
            raise BadTranscript(f"A transcript can hold at most {MAX_CELLS:,} moves and {MAX_GAMES:,} games.")
    if not games:
        raise BadTranscript("The transcript ends before the players are named.")
    return names, games


def _read_scores(words: str, line: int) -> tuple[tuple[str, str], tuple[int, int]]:
    if not (found := _SCORES.fullmatch(printable(words))):
        raise BadTranscript(
            f'Line {line}: expected the players and scores, as in "Ann : 0  Bo : 0", not {quoted(words)}.'
        )
    return (_RATING.sub("", found[1]), _RATING.sub("", found[3])), (int(found[2]), int(found[4]))


def _swap(cell: Cell) -> Cell:
    return cell if cell.side is None else cell._replace(side=other(cell.side))

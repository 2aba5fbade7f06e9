"""Players' names: teams within a cell, and one player however their name is typed."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from .columns import Column
from .errors import SheetError

MAX_NAME = 100
MAX_TEAM = 100
MAX_ENTRIES = 20_000_000
SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NULL!|NUM!)")


def name_key(name: str) -> str:
    """Equal for two spellings of one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def team_in(cell: str) -> list[str]:
    """A plus sign joins teammates, unless it only begins or ends a name."""
    cell = " ".join(unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", cell)).split())
    if SPREADSHEET_ERROR.fullmatch(cell) or re.search("[\x00-\x1f\x7f-\x9f]", cell):
        raise ValueError("is not a name")
    names = (
        [name.strip() for name in re.split(r"(?:^| )\+(?: |$)|(?<=[^+]) ?\+ ?(?=[^+ ]| [^+])", cell)]
        if cell
        else []
    )
    if not all(names):
        raise ValueError("lacks a name beside its +")
    if len(names) > MAX_TEAM or any(len(name) > MAX_NAME for name in names):
        raise ValueError(f"is too long: a name has up to {MAX_NAME} characters, and a team {MAX_TEAM} names")
    return names


class Roster:
    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.spellings: dict[int, Counter[str]] = defaultdict(Counter)

    def names(self) -> list[str]:
        """Each player's commonest spelling."""
        return [self.spellings[number].most_common(1)[0][0] for number in self.numbers.values()]

    def seat(self, columns: Sequence[Column]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """For each player in these columns, which make one side: the index of the row, and their number."""
        indexes, players = zip(*map(self._seat, columns), strict=True)
        index = np.concatenate(indexes)
        if (empty := np.bincount(index, minlength=len(columns[0].codes)) == 0).any():
            columns[0].refuse(empty, "A name is missing.")
        return index, np.concatenate(players)

    def _seat(self, column: Column) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        teams = column.parsed(team_in)
        uses = np.bincount(column.codes, minlength=len(teams)).tolist()
        numbers = [[self._enter(name, used) for name in team] for team, used in zip(teams, uses, strict=True)]
        sizes = np.array([len(team) for team in teams], np.int32)
        seats = sizes[column.codes]
        if seats.sum() > MAX_ENTRIES:
            raise SheetError(f"A column names players more than {MAX_ENTRIES:,} times, the limit.")
        index = np.repeat(np.arange(len(seats), dtype=np.int32), seats)
        shift = np.cumsum(sizes)[column.codes] - np.cumsum(seats)
        return index, np.fromiter(chain(*numbers), np.int32)[np.arange(len(index)) + shift[index]]

    def _enter(self, name: str, uses: int) -> int:
        number = self.numbers.setdefault(name_key(name), len(self.numbers))
        self.spellings[number][name] += uses
        return number

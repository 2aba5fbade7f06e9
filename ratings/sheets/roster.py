"""Players' names: teams within a cell, and one player however their name is typed."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from .columns import Column
from .errors import SheetError

MAX_NAME = 100
MAX_TEAM = 100
MAX_ENTRIES = 20_000_000
# Case matters here, because Na and Nan are names.
NOBODY = {"", "-", "–", "—", "?", "NA", "N/A", "n/a", "NaN", "NULL", "TBD"}
# A ladder refuses these in a name, and dropping them here lets `rate` and an import agree.
INVISIBLE = re.compile(
    r"[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
    r"|[\ufe00-\ufe0f\U000e0000-\U000e01ef]"  # They choose an emoji's or an ideograph's look.
    r"|[\u200c\u200d](?![^\W\da-zA-Z])"  # Joiners, except before the letters of scripts that spell with them
)
NO_NAME = re.compile(r"^#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NULL!|NUM!)$|[\x00-\x1f\x7f-\x9f]")
# A plus joins teammates, unless it is doubled, as in C++, or ends the cell's last name, as in Disney+.
PLUS = re.compile(r"\+(?<!\+\+)(?!\+)(?:(?<=\s\+)|(?=.))")


def name_key(name: str) -> str:
    """Equal for two spellings of one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


class Roster:
    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.spellings: list[tuple[int, str]] = []
        self.uses: Counter[int] = Counter()
        self.spelling = cache(self._spelling)

    def names(self) -> list[str]:
        """Each player's commonest spelling."""
        names: dict[int, str] = {}
        for spelling in sorted(range(len(self.spellings)), key=self.uses.__getitem__, reverse=True):
            names.setdefault(*self.spellings[spelling])
        return [names[number] for number in range(len(names))]

    def seat(self, columns: Sequence[Column]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """For each player in these columns, which make one side: the index of the row, and their number."""
        index, spellings = map(np.concatenate, zip(*map(self._seat, columns), strict=True))
        if (empty := np.bincount(index, minlength=len(columns[0].codes)) == 0).any():
            columns[0].refuse(empty, "A name is missing.")
        self.uses.update(dict(enumerate(np.bincount(spellings).tolist())))
        return index, np.array([number for number, _ in self.spellings], np.int32)[spellings]

    def _seat(self, column: Column) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        teams = column.parsed(self._team)
        sizes = np.fromiter(map(len, teams), np.int32)
        seats = sizes[column.codes]
        if seats.sum() > MAX_ENTRIES:
            raise SheetError(f"A column names players more than {MAX_ENTRIES:,} times, the limit.")
        index = np.repeat(np.arange(len(seats), dtype=np.int32), seats)
        shift = np.cumsum(sizes)[column.codes] - np.cumsum(seats)
        return index, np.fromiter(chain.from_iterable(teams), np.int32)[np.arange(len(index)) + shift[index]]

    def _team(self, cell: str) -> tuple[int, ...]:
        names = PLUS.split(cell) if "+" in cell else [] if cell in NOBODY else [cell]
        if len(names) > MAX_TEAM:
            raise ValueError(f"names more than {MAX_TEAM} players")
        return tuple(map(self.spelling, names))

    def _spelling(self, typed: str) -> int:
        name = typed if typed.isascii() else unicodedata.normalize("NFC", INVISIBLE.sub("", typed))
        name = " ".join(name.split())
        if not name:
            raise ValueError("lacks a name")
        if NO_NAME.search(name):
            raise ValueError("is not a name")
        if len(name) > MAX_NAME:
            raise ValueError(f"is too long: a name has up to {MAX_NAME} characters")
        self.spellings.append((self.numbers.setdefault(name_key(name), len(self.numbers)), name))
        return len(self.spellings) - 1

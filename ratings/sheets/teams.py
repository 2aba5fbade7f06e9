"""Whether a cell holds one name or several: Ann & Bo may be a pair, and Brighton & Hove a club."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ratings.folding import name_key

from .columns import Column, any_of
from .errors import Note, SheetError, quoted

# A plus joins teammates, unless it is doubled, as in C++, or ends the cell's last name, as in Disney+.
PLUS = re.compile(r"\+(?<!\+\+)(?!\+)(?:(?<=\s\+)|(?=.))")
SUM = re.compile(r"\d+(\+\d+)+")
# Not a comma, as in Lee, Ann, nor between lone letters, as in Texas A&M.
MAYBE = re.compile(r"[&/]| [au]nd |(?<=\d)\+(?=\d)")
JOINERS = "&", "/", " and ", " und "
INITIALS = re.compile(r"\b\w[&/]\w\b")
NO_SEPARATOR = "none"
SHOWN = 5
# With more pluses than this, it is plainly a game of teams.
FEW = 1000
# So many results are enough to tell whether pairs meet pairs.
ENOUGH = 5000
# Gives each row's result. Few files need it, and it takes time.
Results = Callable[[], NDArray[np.int32]]


def parts(cell: str) -> tuple[str, ...]:
    """The keys of all the names that a cell might hold."""
    return tuple(name_key(name) for part in PLUS.split(cell) for name in _maybe_split(part))


def _maybe_split(name: str) -> list[str]:
    names = MAYBE.split(name)
    return names if len(names) > 1 and all(map(str.strip, names)) and not INITIALS.search(name) else [name]


class Teams:
    """With no `separator`, a plus makes a team. A joiner that is also found in names does so only in a file
    of pairs. `known` are names that are surely one player's.
    """

    def __init__(
        self, columns: Sequence[Column], results: Results, separator: str | None, known: Collection[str]
    ) -> None:
        self.separator, self.pairs, self.notes = separator, dict[str, list[str]](), list[Note]()
        text = "\n".join(column.folded for column in columns)
        pluses = text.count("+")
        self.tight = pluses > text.count(" + ")
        loose = self.tight or any(joiner in text for joiner in JOINERS)
        if separator is not None or not (loose or 0 < pluses < FEW):
            return
        whole = set(map(name_key, known))
        teams = {cell: self.split(cell) for column in columns for cell in column.texts}
        uses = Counter(map(str.strip, chain.from_iterable(teams.values())))
        lineups = {name: tuple(map(name_key, _maybe_split(name))) for name in uses}
        joined = {name: lineup for name, lineup in lineups.items() if len(lineup) > 1}
        if whole:
            joined = {name: lineup for name, lineup in joined.items() if name_key(name) not in whole}
        seen = Counter(key for lineup in {*lineups.values(), *zip(whole)} for key in set(lineup))
        if linked := {name for name, lineup in joined.items() if any(seen[key] > 1 for key in lineup)}:
            meetings = _meetings(columns, results(), joined)
            if pairs := _pairs(meetings, joined, linked, seen):
                self.pairs = {name: _maybe_split(name) for name in joined if name in pairs}
            else:
                self.notes.append(Note(f"Read as one name each: {_listing(linked)}.", "team_separator"))
        # Those who never play apart may be one name after all.
        inseparable = [
            cell
            for cell, team in (teams.items() if pluses < FEW else ())
            if len(team) > 1 and all(uses[name.strip()] == 1 and name_key(name) not in whole for name in team)
        ]
        if doubtful := [*self.pairs, *inseparable]:
            self.notes.append(Note(f"Read as teams: {_listing(doubtful)}.", "team_separator"))

    def split(self, cell: str) -> list[str]:
        if self.separator is not None:
            return [cell] if self.separator in ("", NO_SEPARATOR) else cell.split(self.separator)
        names = cell.split(" + ")
        if self.tight and not SUM.fullmatch(cell):
            names = PLUS.split(cell)
        if self.pairs:
            return [name for part in names for name in self.pairs.get(part.strip(), [part])]
        return names


def _meetings(
    columns: Sequence[Column], result: NDArray[np.int32], joined: Collection[str]
) -> list[set[str]]:
    """The cells of each of the first results that have a joined one."""
    first = result[any_of(column.where(joined.__contains__) for column in columns)][:ENOUGH]
    lines, met = np.isin(result, first), defaultdict[int, set[str]](set)
    for column in columns:
        for number, code in zip(result[lines].tolist(), column.codes[lines].tolist(), strict=True):
            met[number].add(column.texts[code])
    return [each - {""} for each in met.values()]


def _pairs(
    meetings: list[set[str]], joined: dict[str, tuple[str, ...]], linked: set[str], seen: Counter[str]
) -> set[str]:
    """Which joined names are pairs. In a file of pairs they meet each other, and their members also play
    apart. With neither sign, or with one and a member on both sides, they are names, like Rose & Crown.
    """
    members = set(chain.from_iterable(joined.values()))
    apart = sum(seen[key] > 1 for key in members) / len(members)
    clash, outsiders, strays = False, 0, set[str]()
    for cells in meetings:
        sides = [set(parts(cell)) for cell in cells]
        keys = list(chain.from_iterable(sides))
        clash |= (twice := len(set(keys)) < len(keys))
        if twice or not (members.issuperset(keys) or len({*map(len, sides)}) == 1):
            outsiders += 1
            strays |= cells
    meet = 3 * outsiders < len(meetings)
    if meet and apart >= 0.5 and not clash:
        return linked | (joined.keys() - strays)
    # Serbia and Montenegro both play apart, but they are two names among very many.
    mingle = apart > 0.5 and 10 * len(members) >= len(seen)
    if (meet and apart >= 0.5) or ((meet or mingle) and not clash):
        problem = f"Are these teams, or one name each: {_listing(linked)}?"
        raise SheetError(problem, option="team_separator")
    return set()


def _listing(names: Collection[str]) -> str:
    more = f" and {len(names) - SHOWN:,} more" * (len(names) > SHOWN)
    return ", ".join(map(quoted, sorted(names)[:SHOWN])) + more

"""Whether a cell holds one name or several: Ann & Bo may be a pair, and Brighton & Hove a club."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain

from .columns import Column
from .errors import Note, quoted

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


def name_key(name: str) -> str:
    """Equal for two spellings of one name."""
    composed = name if name.isascii() else unicodedata.normalize("NFKC", name).replace("’", "'")
    return " ".join(composed.casefold().split())


def parts(cell: str) -> tuple[str, ...]:
    """The keys of all the names that a cell might hold."""
    return tuple(name_key(name) for part in PLUS.split(cell) for name in _maybe_split(part))


def _maybe_split(name: str) -> list[str]:
    names = MAYBE.split(name)
    return names if len(names) > 1 and all(map(str.strip, names)) and not INITIALS.search(name) else [name]


class Teams:
    """With no `separator`, a plus makes a team. So does a joiner that is also found in names, where one of
    those that it joins plays alone or with another partner. `known` are names that are surely one player's.
    """

    def __init__(self, columns: Sequence[Column], separator: str | None, known: Collection[str]) -> None:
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
        seen = Counter(key for lineup in {*lineups.values(), *zip(whole)} for key in set(lineup))
        self.pairs = {
            name: _maybe_split(name)
            for name, lineup in lineups.items()
            if len(lineup) > 1 and name_key(name) not in whole and any(seen[key] > 1 for key in lineup)
        }
        # Those who never play apart may be one name after all.
        inseparable = [
            cell
            for cell, team in (teams.items() if pluses < FEW else ())
            if len(team) > 1 and all(uses[name.strip()] == 1 and name_key(name) not in whole for name in team)
        ]
        if doubtful := sorted([*self.pairs, *inseparable]):
            more = f" and {len(doubtful) - SHOWN:,} more" * (len(doubtful) > SHOWN)
            listing = ", ".join(map(quoted, doubtful[:SHOWN]))
            self.notes.append(Note(f"Read as teams: {listing}{more}.", "team_separator"))

    def split(self, cell: str) -> list[str]:
        if self.separator is not None:
            return [cell] if self.separator in ("", NO_SEPARATOR) else cell.split(self.separator)
        names = cell.split(" + ")
        if self.tight and not SUM.fullmatch(cell):
            names = PLUS.split(cell)
        if self.pairs:
            return [name for part in names for name in self.pairs.get(part.strip(), [part])]
        return names

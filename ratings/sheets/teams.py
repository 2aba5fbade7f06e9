"""Whether a cell holds one name or several: Ann & Bo may be a pair, and Brighton & Hove a club."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from itertools import chain

from .errors import Note, quoted

# A plus joins teammates, unless it is doubled, as in C++, or ends the cell's last name, as in Disney+.
PLUS = re.compile(r"\+(?<!\+\+)(?!\+)(?:(?<=\s\+)|(?=.))")
SUM = re.compile(r"\d+(\+\d+)+")
# Not between lone letters, as in Texas A&M. Nor a comma, as in Lee, Ann.
MAYBE = re.compile(r"\s(?:&|/|and|und)\s|(?<=\S\S)[&/]|[&/](?=\S\S)|(?<=\d)\+(?=\d)")
INITIALS = re.compile(r"\b\w[&/]\w\b")
NO_SEPARATOR = "none"
SHOWN = 5


def name_key(name: str) -> str:
    """Equal for two spellings of one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def parts(cell: str) -> tuple[str, ...]:
    """The keys of all the names that a cell might hold."""
    return tuple(name_key(name) for part in PLUS.split(cell) for name in _maybe_split(part))


def _maybe_split(name: str) -> list[str]:
    names = [name] if INITIALS.search(name) and not SUM.fullmatch(name) else MAYBE.split(name)
    return names if all(map(str.strip, names)) else [name]


class Teams:
    """With no `separator`, a plus makes a team. So does a joiner that is also found in names, where one of
    those that it joins plays alone or with another partner. `known` are names that are surely one player's.
    """

    def __init__(self, cells: Collection[str], separator: str | None, known: Collection[str]) -> None:
        self.separator, self.notes = separator, list[Note]()
        self.teams: dict[str, list[str]] = {}
        if separator is not None or not re.search(r"[+&/]| [au]nd ", "\n".join(cells)):
            return
        whole = set(map(name_key, known))
        self.teams = {cell: PLUS.split(cell) for cell in cells if "+" in cell and not SUM.fullmatch(cell)}
        uses = Counter(map(str.strip, chain.from_iterable(map(self.split, cells))))
        lineups = {name: tuple(map(name_key, _maybe_split(name))) for name in uses}
        seen = Counter(key for lineup in {*lineups.values(), *zip(whole)} for key in set(lineup))
        pairs = {
            name: _maybe_split(name)
            for name, lineup in lineups.items()
            if len(lineup) > 1 and name_key(name) not in whole and any(seen[key] > 1 for key in lineup)
        }
        # Those who never play apart may be one name after all.
        inseparable = [
            cell
            for cell, team in self.teams.items()
            if len(team) > 1 and all(uses[name.strip()] == 1 and name_key(name) not in whole for name in team)
        ]
        for cell in cells if pairs else ():
            self.teams[cell] = [name for part in self.split(cell) for name in pairs.get(part.strip(), [part])]
        if doubtful := sorted([*pairs, *inseparable]):
            more = f" and {len(doubtful) - SHOWN:,} more" * (len(doubtful) > SHOWN)
            listing = ", ".join(map(quoted, doubtful[:SHOWN]))
            self.notes.append(Note(f"Read as teams: {listing}{more}.", "team_separator"))

    def split(self, cell: str) -> list[str]:
        if self.separator and self.separator != NO_SEPARATOR:
            return cell.split(self.separator)
        return self.teams.get(cell) or [cell]

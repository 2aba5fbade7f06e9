"""The three layouts, and finding which columns of a header play which role."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .errors import HeaderError, SheetError, quoted

Choices = Mapping[str, str | Sequence[str]]


class Layout(NamedTuple):
    name: str
    required: tuple[str, ...]
    optional: tuple[str, ...]


WINNER_AND_LOSER = Layout(
    "winner and loser", ("date", "winner", "loser"), ("length", "winner_points", "loser_points")
)
TWO_SCORES = Layout("two scores", ("date", "player1", "player2", "score1", "score2"), ("length",))
PLACES = Layout("a row per player", ("result", "date", "player", "place"), ("length", "team", "score"))
SCORES = Layout("a row per player", ("result", "date", "player", "score"), ("length", "team"))
LAYOUTS = WINNER_AND_LOSER, TWO_SCORES, PLACES, SCORES
TEAM_ROLES = {"winner", "loser", "player1", "player2", "player"}


def _sided(words: str, *marks: str) -> list[str]:
    return [name for word in words.split() for mark in marks for name in (word + mark, mark + word)]


# Each role's headers, without case, spaces or punctuation. Where a file has several, the first here is taken.
ROLES = {
    "date": ["date", "datetime", "timestamp", "playedat", "matchdate", "gamedate", "tourneydate"],
    "winner": ["winner", "winners", "winnername", "winningteam"],
    "loser": ["loser", "losers", "losername", "losingteam"],
    "winner_points": ["winnerpoints", "winnerscore"],
    "loser_points": ["loserpoints", "loserscore"],
    "player1": [*_sided("player team side name", "1", "a", "home"), "player1name", "home", "white"],
    "player2": [*_sided("player team side name", "2", "b", "away"), "player2name", "away", "black"],
    "score1": _sided("score points goals", "1", "a", "home", "player1", "team1", "white"),
    "score2": _sided("score points goals", "2", "b", "away", "player2", "team2", "black"),
    "result": ["resultid", "gameid", "matchid", "result", "game", "match", "table"],
    "player": ["player", "playername", "name"],
    "team": ["team", "side"],
    "place": ["place", "placement", "position", "rank", "finish"],
    "score": ["score", "points"],
    "length": ["length", "matchlength"],
}
KNOWN = {name for names in ROLES.values() for name in names}


class Header(NamedTuple):
    """`roles` gives the positions of each role's columns among `cells`."""

    cells: list[str]
    layout: Layout
    roles: dict[str, list[int]]


def plain(header: str) -> str:
    return re.sub(r"[\W_]", "", header.casefold()) or header.strip()


def checked(choices: Choices) -> dict[str, list[str]]:
    """The user's own mapping from roles to headers. A role with no header is left unread."""
    chosen = {}
    for given, headers in choices.items():
        role = next((role for role, names in ROLES.items() if plain(given) in names), None)
        if role is None:
            raise SheetError(f"{quoted(given)} is not a column's role; they are {', '.join(ROLES)}.")
        chosen[role] = [name for name in ([headers] if isinstance(headers, str) else headers) if name.strip()]
        if len(chosen[role]) > 1 and role not in TEAM_ROLES:
            raise SheetError(f"Only players can come from several columns, and {role} can't.")
    return chosen


def resemblance(cells: Sequence[str], chosen: Mapping[str, list[str]]) -> tuple[int, int]:
    """Higher for a row that is more likely to be the header."""
    names = {plain(cell) for cell in cells} - {""}
    known = len(names & (KNOWN | {plain(name) for names in chosen.values() for name in names}))
    return known, sum(not any(map(str.isdigit, name[:1])) for name in names)


def recognise(cells: list[str], chosen: Mapping[str, list[str]]) -> Header:
    names, roles = [plain(cell) for cell in cells], {}
    listing = ", ".join(quoted(cell) for cell in cells[:30] if cell)

    def positions(header: str) -> list[int]:
        # Punctuation may be all that tells two headers apart, so an exact match comes first.
        exact = [at for at, cell in enumerate(cells) if cell == header.strip()]
        return exact or [at for at, name in enumerate(names) if name == plain(header)]

    for role, headers in chosen.items():
        for header in headers:
            if not positions(header):
                raise HeaderError(f"There is no column {quoted(header)}; there are {listing}.", cells)
        if headers:
            roles[role] = [at for header in headers for at in positions(header)]
    taken = {at for columns in roles.values() for at in columns}
    free = {at: name for at, name in enumerate(names) if name in KNOWN and at not in taken}
    for role in ROLES.keys() - chosen.keys():
        if alias := next((alias for alias in ROLES[role] if alias in free.values()), None):
            roles[role] = [at for at, name in free.items() if name == alias]

    def misfit(layout: Layout) -> tuple[int, float]:
        unused = {role for role in chosen if chosen[role]} - {*layout.required, *layout.optional}
        return len(unused), len(set(layout.required) - roles.keys()) / len(layout.required)

    layout = min(LAYOUTS, key=misfit)
    if missing := [role for role in layout.required if role not in roles]:
        raise HeaderError(
            f"No column for {', '.join(missing)} was found among {listing}. A results file has date, winner, "
            "loser; or date, player1, player2, score1, score2; or result, date, player, and place or score.",
            cells,
        )
    roles = {role: roles[role] for role in (*layout.required, *layout.optional) if role in roles}
    for role, columns in roles.items():
        if len(columns) > len(chosen.get(role, [role])):
            raise HeaderError(f"More than one column is headed {quoted(cells[columns[0]])}.", cells)
    return Header(cells, layout, roles)

"""The layouts, and finding which columns of a header play which role."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from .errors import HeaderError, Note, quoted
from .roles import KNOWN, PARTNERS, ROLES, SIDES, VERDICTS, known_as, plain

Chosen = Mapping[str, list[str]]
# Enough to tell what a column holds. The cells are read properly later.
A_DATE = re.compile(
    r"(?<![\d.-])\d{1,4}([-./]) ?\d\d?\1 ?\d{2,4}|\d{4}年|^(19|20)\d\d[01]\d[0-3]\d$"
    r"|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W+\d\d",
    re.I,
)
A_LENGTH = re.compile(r"(?:[a-z ]*to )?([1-9]|1\d|2[0-5])(?:\.0)?[ -]?(?:p[a-z .]*)?|money|dmp", re.I)
DATE_HEADER = re.compile(r"dat[eau]|time|day|when|played|fecha")
LENGTH_HEADER = re.compile(r"length|länge|^(m?len|ml|matchlen|to)$|(match|play|played|game|race|first|up)to")
PLAYER_HEADER = re.compile(
    r"\w*(partner|teammate)\w?|(player|p|name|spieler|joueur|jugador)[3-8cd](name)?|(winn|los)er[2-4b]"
    r"|(team|side)[12ab](player|p)[2-4]"
)
POINTS_HEADER = re.compile(r"(match)?(points?|pts?|format)(match)?|match")


class Layout(NamedTuple):
    name: str
    required: tuple[str, ...]
    extra: tuple[str, ...]

    @property
    def roles(self) -> tuple[str, ...]:
        return "date", *self.required, "length", *self.extra

    @property
    def sides(self) -> list[str]:
        return [role for role in self.required if role in SIDES][:2]


WINNER_AND_LOSER = Layout(
    "winner and loser", ("winner", "loser"), ("winner_points", "loser_points", "remark")
)
TWO_SCORES = Layout("two scores", ("player1", "player2", "score1", "score2"), ("winner", "remark"))
PLACES = Layout("a row per player", ("result", "player", "place"), ("team", "score"))
SCORES = Layout("a row per player", ("result", "player", "score"), ("team",))
TWO_AND_WINNER = Layout("two players and the winner", ("player1", "player2", "winner"), ("remark",))
LAYOUTS = WINNER_AND_LOSER, TWO_SCORES, PLACES, SCORES, TWO_AND_WINNER


class Header(NamedTuple):
    """`roles` gives the positions of each role's columns among `cells`. The results begin below `row`."""

    cells: list[str]
    layout: Layout
    roles: dict[str, list[int]]
    notes: list[Note]
    row: int = 0


def recognise(cells: list[str], chosen: Chosen, below: Sequence[Sequence[str]]) -> Header:
    """`below` is the next few rows."""
    roles = {role: _positions(cells, headers) for role, headers in chosen.items() if headers}
    taken = {at for columns in roles.values() for at in columns}
    free = {at: known_as(cell) for at, cell in enumerate(cells) if cell and at not in taken}
    known = {at: name for at, name in free.items() if name in KNOWN}

    def headed(names: Sequence[str]) -> list[int]:
        first = next((name for name in names if name in known.values()), None) if known else None
        return [at for at, name in known.items() if name == first]

    for role in ROLES.keys() - chosen.keys():
        if columns := headed(ROLES[role]):
            roles[role] = columns
    layout = _nearest(roles, chosen, bool(headed(VERDICTS)) and "winner" not in chosen)
    if layout == TWO_AND_WINNER and "winner" not in roles and "winner" not in chosen:
        roles["winner"] = headed(VERDICTS)
    roles = {role: roles[role] for role in layout.roles if roles.get(role)}
    if missing := [role for role in layout.required if role not in roles]:
        raise HeaderError(_lacking(layout, missing, cells), cells, missing)
    for role, columns in roles.items():
        if len(columns) > len(chosen.get(role, [role])) and role != "remark":
            raise HeaderError(f"More than one column is headed {quoted(cells[columns[0]])}.", cells)
    for role in {*layout.sides} & PARTNERS.keys() - chosen.keys():
        roles[role] += headed(PARTNERS[role])
    taken.update(*roles.values())
    if "remark" in layout.roles and "remark" not in chosen:
        others = [at for at in known if known[at] in ROLES["remark"] + VERDICTS and at not in taken]
        roles["remark"] = others + roles.get("remark", [])
    unread = {
        at: (free[at], [row[at] for row in below if row[at:] and row[at]]) for at in free.keys() - taken
    }
    header = Header(cells, layout, roles, [])
    _read_by_content(header, dict(sorted(unread.items())), chosen)
    _mind_unread_players(header, sorted(free.keys() - taken), chosen, below)
    return header._replace(roles={role: roles[role] for role in layout.roles if roles.get(role)})


def _mind_unread_players(
    header: Header, unread: list[int], chosen: Chosen, below: Sequence[Sequence[str]]
) -> None:
    """Doubles would be rated as singles. A referee is a player too, so only a header stops the reading."""
    cells, sides = header.cells, header.layout.sides
    playing = [{row[at] for role in sides for at in header.roles[role] if row[at:]} for row in below]
    everyone, asked = set[str]().union(*playing), []
    for at in unread:
        filled = [(row[at], own) for row, own in zip(below, playing, strict=True) if row[at:] and row[at]]
        others = [name for name, own in filled if name not in own and re.search(r"[^\W\d]", name)]
        headed = PLAYER_HEADER.fullmatch(known_as(cells[at])) and (others or not filled)
        if headed and others and sides[1:] and not chosen.keys() >= {*sides}:
            asked.append(cells[at])
        elif headed or 2 * sum(name in everyone for name in others) > len(filled):
            header.notes.append(Note(f"Column {quoted(cells[at])} is unread, though it may name players."))
    if asked:
        problem = f"Players in {_listing(asked)} would be left out. Say all the columns of each side."
        raise HeaderError(problem, cells, sides)


def _positions(cells: list[str], headers: list[str]) -> list[int]:
    found = []
    for header in map(str.strip, headers):
        # Punctuation may be all that tells two headers apart, so an exact match comes first.
        columns = (
            [at for at, cell in enumerate(cells) if cell == header]
            or [at for at, cell in enumerate(cells) if plain(cell) == plain(header)]
            or [at for at in range(len(cells)) if str(at + 1) == header]
        )
        if not columns:
            raise HeaderError(f"There is no column {quoted(header)}; there are {_listing(cells)}.", cells)
        found += columns
    return found


def _nearest(roles: Mapping[str, list[int]], chosen: Chosen, has_verdict: bool) -> Layout:
    def misfit(layout: Layout) -> tuple[int, float]:
        unused = {role for role in chosen if chosen[role]}.difference(layout.roles)
        found = {*roles, "winner"} if has_verdict and layout == TWO_AND_WINNER else roles
        # Two players with no outcome more likely lack scores than a winner.
        lacking = len(set(layout.required).difference(found)) * (2 if layout == TWO_AND_WINNER else 1)
        return len(unused), lacking / len(layout.required)

    return min(LAYOUTS, key=misfit)


def _lacking(layout: Layout, missing: list[str], cells: list[str]) -> str:
    problem = f"No column for {', '.join(missing)} was found among {_listing(cells)}."
    if len(missing) < len(layout.required):
        return f"{problem} The nearest layout is {layout.name}: date, {', '.join(layout.required)}."
    return (
        f"No results columns were found among {_listing(cells)}. A results file has date, winner, loser; or "
        "date, player1, player2, and winner or score1, score2; or result, date, player, and place or score."
    )


def _listing(cells: list[str]) -> str:
    return ", ".join(quoted(cell) for cell in cells[:30] if cell)


def _read_by_content(header: Header, unread: dict[int, tuple[str, list[str]]], chosen: Chosen) -> None:
    """A file can do without dates and lengths, so overlooking theirs would give wrong ratings unnoticed."""

    def holding(test: Callable[[str], object], name: str | re.Pattern[str] = "") -> list[int]:
        columns = {at: cells for at, (called, cells) in unread.items() if re.search(name, called)}
        return [at for at, cells in columns.items() if 2 * sum(map(bool, map(test, cells))) > len(cells)]

    roles, cells = header.roles, header.cells
    if "date" not in {*roles, *chosen}:
        dates = holding(lambda cell: A_DATE.search(cell) or re.match(r"[3-6]\d{4}\b", cell), DATE_HEADER)
        roles["date"] = dates or holding(A_DATE.search)
        if len(roles["date"]) > 1:
            listing = _listing([cells[at] for at in roles["date"]])
            raise HeaderError(f"Several columns hold dates: {listing}.", cells, ["date"])
    if "length" not in {*roles, *chosen}:
        lengths = holding(A_LENGTH.fullmatch)
        # Points could be anything, but matches are played to odd numbers.
        odd = [
            at for at in lengths if not any(re.match(r"\D*\d?[02468](?!\d)", cell) for cell in unread[at][1])
        ]
        named = [at for at in odd if POINTS_HEADER.fullmatch(unread[at][0]) and "player" not in roles]
        roles["length"] = (holding(A_LENGTH.fullmatch, LENGTH_HEADER) or named)[:1]
        for at in roles["length"] or [at for at in odd if max(unread[at][1]) > "1"][:1]:
            said = "was read as the match length" if roles["length"] else "is unread, so every length is 1"
            header.notes.append(Note(f"Column {quoted(cells[at])} {said}.", "length"))

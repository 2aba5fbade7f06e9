"""What a column can hold, and the headers that people give it."""

import re
from collections.abc import Mapping, Sequence
from itertools import permutations, product

from .errors import SheetError, quoted

Choices = Mapping[str, str | Sequence[str]]
SIDES = "winner", "loser", "player1", "player2", "player"
FIRST = "1 a home white one first red left"
SECOND = "2 b away black two second blue right visitor visiting guest"
WINNER = "winner winners winning sieger gewinner vainqueur gagnant ganador vincitore vencedor winnaar"
LOSER = "loser losers losing looser verlierer perdant perdedor perdente verliezer"
WHO = "player team side name p t spieler joueur jugador"
# Headers of a column that is ticked where nobody played.
FLAGS = ["walkover", "wo", "forfeit", "forfeited", "forfait", "ff", "default", "defaulted", "noshow"]
FLAGS += ["kampflos", "bye", "postponed", "cancelled", "canceled", "void"]
POINTS = "score points goals pts wins games sets frames legs"


def _joined(*parts: str) -> list[str]:
    """A word from each part, in any order, as in team1score and scoreteam1."""
    words = product(*(part.split() for part in parts))
    return ["".join(order) for chosen in words for order in permutations(chosen)]


def _side(marks: str) -> list[str]:
    return [*_joined(WHO, marks), *_joined("player team", marks, "name")]


def _score(marks: str) -> list[str]:
    return [*_joined(POINTS, marks), *_joined(POINTS, "player team side p t", marks)]


# Each role's headers, without case, spaces or punctuation. Where a file has several, the first here is taken.
ROLES = {
    "date": ["date", "datetime", "timestamp", "playedat", "matchdate", "gamedate", "tourneydate"],
    "winner": [*WINNER.split(), *_joined("winner winning", "name team player"), "wonby", "winner1"],
    "loser": [*LOSER.split(), *_joined("loser losing", "name team player"), "lostby", "loser1"],
    "winner_points": _joined("winner winners winning", "points score pts"),
    "loser_points": _joined("loser losers losing", "points score pts"),
    "player1": [*_side(FIRST), "home", "white", "team1player1", "teamaplayer1", "homeplayer1"],
    "player2": [*_side(SECOND), "away", "black", "visitor", "team2player1", "teambplayer1", "awayplayer1"],
    "score1": _score(FIRST),
    "score2": _score(SECOND),
    "result": ["resultid", "gameid", "matchid", "result", "game", "match", "table"],
    "player": ["player", "playername", "name"],
    "team": ["team", "side"],
    "place": ["place", "placement", "position", "rank", "finish"],
    "score": ["score", "points"],
    "length": ["length", "matchlength", "matchto", "playedto", "playto", "gameto", "raceto", "firstto"],
    "remark": ["remark", "remarks", "note", "notes", "comment", "comments", "status", *FLAGS],
}
# A second column of one side.
PARTNERS = {
    role: [*names, *(f"{side}partner" for side in ROLES[role])]
    for role, names in {
        "winner": ["winner2", "winnerspartner", "winningpartner"],
        "loser": ["loser2", "loserspartner", "losingpartner"],
        "player1": ["partner1", "team1player2", "teamaplayer2", "homeplayer2"],
        "player2": ["partner2", "team2player2", "teambplayer2", "awayplayer2"],
    }.items()
}
# Beside two players, such a column may hold the winner, both scores or word of a walkover.
VERDICTS = ["result", "outcome", "score", "finalscore"]
KNOWN = {name for names in [*ROLES.values(), *PARTNERS.values(), VERDICTS] for name in names}


def plain(header: str) -> str:
    return re.sub(r"[\W_]", "", header.casefold()) or header.strip()


def known_as(header: str) -> str:
    """Without a hint in brackets, as in Date (dd/mm/yy), unless that is what names it, as in Score (home)."""
    return name if (name := plain(header)) in KNOWN else plain(re.sub(r"[(\[].*", "", header))


def told_apart(headers: list[str]) -> list[str]:
    """In Winner, Partner, Loser, Partner, each partner is named after the column before."""
    partners = [at for at, header in enumerate(headers) if at and plain(header) == "partner"]
    return [
        f"{headers[at - 1]} {h}" if partners[1:] and at in partners else h for at, h in enumerate(headers)
    ]


def checked(choices: Choices) -> dict[str, list[str]]:
    """The user's own mapping from roles to headers. A role with no header is left unread."""
    chosen = {}
    for given, headers in choices.items():
        role = next((role for role, names in ROLES.items() if plain(given) in names), None)
        if role is None:
            raise SheetError(f"{quoted(given)} is not a column's role; they are {', '.join(ROLES)}.")
        listed = [headers] if isinstance(headers, str | int) else headers
        chosen[role] = [name for name in map(str, listed) if name.strip()]
        if len(chosen[role]) > 1 and role not in (*SIDES, "remark"):
            raise SheetError(f"Only players can come from several columns, and {role} can't.")
    return chosen

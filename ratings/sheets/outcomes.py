"""Which rows were played, and who won a duel. Byes, walkovers and fixtures say nothing of anyone's skill."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratings.folding import name_key

from .columns import Column, Mask, Roles, any_of, only
from .errors import quoted
from .grouping import results_of, sides_of
from .layouts import PLACES, TWO_AND_WINNER, WINNER_AND_LOSER, Layout
from .numbers import missing, read_numbers
from .roles import FLAGS, known_as, plain
from .teams import parts

_DEFAULT = r"walk[ -]?over|forfeit(?:ed)?|forfait|no[ -]?show|(?:by )?default|kampflos"
_SHORT = r"w/o|w\.o\.?"
BYE = re.compile(r"\W*(bye( ?\d+| week)?|freilos|spielfrei|exempt|no opponent)\W*", re.I)
# In place of a name, or after one. Wo and Def are names.
ABSENT = re.compile(rf"\W*({_DEFAULT}|{_SHORT})\W*|.+(\(({_DEFAULT}|{_SHORT}|wo|ff)\)| ({_SHORT}))", re.I)
WALKOVER = re.compile(
    rf"\W*({_SHORT}|wo|ff?|def)\W*|\W*({_DEFAULT})\b.*|.*\b({_DEFAULT}|{_SHORT})\W*|\+", re.I
)
# A remark may say anything: F is a final, and a default may be a rule. So it must say so plainly.
_CONCEDED = rf"(?!default)(?:{_DEFAULT})|defaulted"
SAYS_WALKOVER = re.compile(
    rf"\W*({_SHORT}|wo|ff|def|default)\W*|\W*({_CONCEDED})\b(?! rule).*"
    rf"|(?!.*\b(not|no(?![ -]?show)|nearly|almost|last)\b)(\S+ ){{1,4}}\W*({_CONCEDED}|{_SHORT})\W*",
    re.I,
)
MENTIONS_WALKOVER = re.compile(rf"\b({_DEFAULT})|\b({_SHORT})\W*$", re.I)
TICK = re.compile(r"y|yes|t|true|x|1|[✓✔☑✅]\W?|ja|wahr|oui|vrai|s[ií]", re.I)
# Every match of BYE or ABSENT holds one of these.
CLUES = "bye", "frei", "exempt", "opponent", "walk", "forf", "show", "default", "kampflos", "w/o", "w.o", "("
CALLED_OFF = re.compile(r"p|pp|p-p|postponed|cancell?ed|abandoned|void(ed)?|not played|unplayed", re.I)
BOTH_SCORES = re.compile(r"([\d.,½/]+) ?[-–—:] ?([\d.,½/]+)")
# How the first side did, as the sign of its lead.
LETTERS = {
    **dict.fromkeys(["w", "win", "won"], 1.0),
    **dict.fromkeys(["l", "loss", "lost", "lose"], -1.0),
    **dict.fromkeys(["d", "draw", "drawn", "t", "tie", "tied", "x", "=", "remis"], 0.0),
}
UNPLAYED, BYES, WALKOVERS = "unplayed", "bye", "walkover"
Floats = NDArray[np.float64]


class Duels(NamedTuple):
    """For each row, the sign of the first side's lead, and each side's points or NaN."""

    lead: Floats
    points: list[Floats]


class Played:
    """`roles` has the rows that were played, and `skipped` the numbers of the others by their reason."""

    def __init__(self, layout: Layout, roles: Roles, separator: str) -> None:
        self.layout, self.roles, self.separator = layout, roles, separator
        self.skipped: dict[str, list[int]] = defaultdict(list)
        if "remark" in roles:
            self.roles = roles | {"remark": list(map(_ticks_in_words, roles["remark"]))}
        self.duels = None
        if "result" in roles:
            self._tables()
        else:
            self.duels = self._duels()

    def doubtful(self) -> list[int]:
        """The rows that count as played although they speak of a walkover."""
        return self._numbers(self._where(MENTIONS_WALKOVER.search, "remark", clues=CLUES))

    def _numbers(self, rows: Mask) -> list[int]:
        numbers: list[int] = self._columns(*self.layout.sides)[0].rows[rows].tolist()
        return numbers

    def _columns(self, *roles: str) -> list[Column]:
        return [column for role in roles for column in self.roles.get(role, ())]

    def _where(self, test: Callable[[str], object], *roles: str, clues: Sequence[str] = ()) -> Mask:
        nowhere = np.zeros(len(self._columns(*self.layout.sides)[0].rows), bool)
        return any_of([nowhere, *(column.where(test, clues) for column in self._columns(*roles))])

    def _skip(self, reason: str, rows: Mask) -> None:
        if rows.any():
            self.skipped[reason] += self._numbers(rows)
            self.roles = only(self.roles, ~rows)

    def _duels(self) -> Duels:
        sides = self.layout.sides
        scores = (
            ["winner_points", "loser_points"] if self.layout == WINNER_AND_LOSER else ["score1", "score2"]
        )
        verdict = [] if self.layout == WINNER_AND_LOSER else ["winner"]
        self._skip(BYES, self._where(BYE.fullmatch, *sides, *scores, *verdict, "remark", clues=CLUES))
        walkovers = self._where(ABSENT.fullmatch, *sides, clues=CLUES)
        walkovers |= self._where(WALKOVER.fullmatch, *scores) | self._where(SAYS_WALKOVER.fullmatch, "remark")
        self._skip(WALKOVERS, walkovers | self._where(_is_walkover_for_winner, *verdict))
        outcome = [*scores, *verdict] if verdict else sides
        told = ~np.logical_and.reduce([column.where(missing) for column in self._columns(*outcome)])
        called_off = self._where(CALLED_OFF.fullmatch, *scores)
        self._skip(UNPLAYED, ~told | called_off | self._where(_is_called_off_in_words, *verdict, "remark"))
        if self.layout == TWO_AND_WINNER:
            first, second = self.roles["winner"][0].split(_both_scores)
            self.roles = self.roles | {"score1": [first], "score2": [second]}
        if not verdict:
            return self._won_by_the_first(scores)
        return self._decided(self._columns(*scores))

    def _won_by_the_first(self, scores: list[str]) -> Duels:
        count, present = len(self.roles["winner"][0].rows), [role for role in scores if role in self.roles]
        read = dict(zip(present, self._points(self._columns(*present)), strict=True))
        points = [read.get(role, np.full(count, np.nan)) for role in scores]
        # Where the lower score wins, as in golf, it does so in most rows.
        if (behind := points[0] < points[1]).sum() <= max(1, (points[0] > points[1]).sum()):
            self.roles["winner"][0].refuse(behind, _contradiction)
        return Duels(np.ones(count), points)

    def _points(self, columns: list[Column]) -> list[Floats]:
        return read_numbers(columns, self.separator, lambda text: missing(text) or text.casefold() in LETTERS)

    def _decided(self, scores: list[Column]) -> Duels:
        points = self._points(scores)
        lead = np.sign(points[0] - points[1])
        if (unscored := np.isnan(lead)).any():
            for column in scores:
                blank = column.where(missing) & ~(scores[0].where(missing) & scores[1].where(missing))
                column.refuse(blank, "One side has a score and the other has none.")
            mine, theirs = (_by_text(column, LETTERS) for column in scores)
            wrong = unscored & ~scores[0].where(missing) & (mine != -theirs)
            scores[1].refuse(wrong, lambda text: f"{quoted(text)} doesn't go with the other side's score.")
            lead = np.where(unscored, mine, lead)
        nil = (points[0] == 0) & (points[1] == 0)
        walkover = np.zeros(len(lead), bool)
        said = np.full(len(lead), np.nan)
        if "winner" in self.roles:
            said = self._said()
            self.roles["winner"][0].refuse(
                (abs(lead) == 1) & (said != lead) & ~np.isnan(said), _contradiction
            )
            # With equal scores, the winner won a tie-break.
            lead, walkover = np.where(np.isnan(said), lead, said), nil & (abs(said) == 1)
        # Sheets fill fixtures with zeros, so 0–0 is a draw only in a game that has them.
        unplayed = nil & np.isnan(said) & (not ((lead == 0) & (~nil | (said == 0))).any())
        self._skip(WALKOVERS, walkover)
        self._skip(UNPLAYED, unplayed[~walkover])
        keep = ~(walkover | unplayed)
        return Duels(lead, points) if keep.all() else Duels(lead[keep], [each[keep] for each in points])

    def _said(self) -> Floats:
        """By the winner's column, which names a side, or its column, or says how the first side did."""
        [winner] = self.roles["winner"]
        signs = dict(LETTERS)
        if "2" not in winner.texts and "win" not in plain(winner.header):
            signs |= {"0": -1.0, "0.5": 0.0, "0,5": 0.0, "½": 0.0}
        for sign, role in (1.0, "player1"), (-1.0, "player2"):
            header = self.roles[role][0].header
            mark = re.sub("player|team|side|name", "", plain(header)) or role[-1]
            signs |= dict.fromkeys([header.casefold(), mark, mark[0], f"{mark} win", role[-1]], sign)
        said = _by_text(winner, signs)
        numbers: dict[object, int] = {}

        def numbered(column: Column, key: Callable[[str], object]) -> NDArray[np.int32]:
            keys = [numbers.setdefault(key(text), len(numbers)) for text in column.texts]
            return np.array(keys, np.int32)[column.codes]

        # One name of a pair will do, but a whole side's comes first.
        for key in (lambda text: parts(text)[0], lambda text: frozenset(parts(text))):
            named = np.where(winner.where(missing), -1, numbered(winner, key))
            first, second = (
                any_of(named == numbered(c, key) for c in self.roles[r]) for r in self.layout.sides
            )
            said = np.where(first != second, np.where(first, 1.0, -1.0), said)
        unknown = np.isnan(said) & ~winner.where(lambda text: missing(text) or BOTH_SCORES.fullmatch(text))
        winner.refuse(unknown, lambda text: f"{quoted(text)} is neither of this row's sides.")
        return said

    def _tables(self) -> None:
        outcome = "place" if self.layout == PLACES else "score"
        for reason, name, word in (BYES, BYE, BYE), (WALKOVERS, ABSENT, WALKOVER):
            absent = self._where(name.fullmatch, "player", clues=CLUES) | self._where(word.fullmatch, outcome)
            if absent.any():
                # Nor has a side played that is left with no opponent.
                result = results_of(self.roles)
                side = sides_of(self.roles, result)
                left = np.bincount(result[np.unique(side[~absent])], minlength=len(result))
                self._skip(reason, absent | (np.isin(result, result[absent]) & (left[result] < 2)))
        if (waiting := self._where(lambda text: missing(text) or CALLED_OFF.fullmatch(text), outcome)).any():
            # Leaving one player out of a finished result would change everyone's rating unnoticed.
            result = results_of(self.roles)
            wrong = waiting & np.isin(result, result[~waiting]) & self.roles["result"][0].where(bool)
            self.roles[outcome][0].refuse(
                wrong, "This is missing, but others in the same result have theirs."
            )
            self._skip(UNPLAYED, waiting)


def _ticks_in_words(column: Column) -> Column:
    """A yes under Walkover says walkover."""
    if (flag := known_as(column.header)) not in FLAGS:
        return column
    return replace(column, texts=[flag if TICK.fullmatch(text) else text for text in column.texts])


def _is_walkover_for_winner(text: str) -> object:
    """This column holds names too."""
    return ABSENT.fullmatch(text) or text in ("WO", "wo", "FF", "ff")


def _is_called_off_in_words(text: str) -> object:
    """P may be a name, a pool or played."""
    return len(text) > 2 and CALLED_OFF.fullmatch(text)


def _both_scores(text: str) -> tuple[str, str]:
    found = BOTH_SCORES.fullmatch(text.replace("1/2", "½"))
    return (found[1], found[2]) if found else ("", "")


def _by_text(column: Column, signs: dict[str, float]) -> Floats:
    return np.array([signs.get(name_key(text), np.nan) for text in column.texts], float)[column.codes]


def _contradiction(winner: str) -> str:
    return f"The winner, {quoted(winner)}, contradicts the scores."

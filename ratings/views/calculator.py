"""The rating calculator. Its whole line-up is in the address, so it can be shared and needs no JavaScript."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django import forms
from django.http import QueryDict

from ratings.engine import MAX_LENGTH, MAX_SIDES, Change, Comparison, Rating, Side, rate_result
from ratings.views.lessons import Lessons

# Each player gets a block of arithmetic for each other side, so this bounds the page's cost.
MAX_PLAYERS = 32
FIELDS = {
    "length": forms.IntegerField(min_value=0, max_value=MAX_LENGTH),
    "place": forms.IntegerField(min_value=1, max_value=MAX_SIDES),
    "rating": forms.FloatField(min_value=-10_000, max_value=20_000),
    "RD": forms.FloatField(min_value=1, max_value=1000),
}


@dataclass
class TypedSide:
    """As typed, so that a slip is shown again and not lost. Each player is a rating and an RD."""

    place: str
    players: list[tuple[str, str]]


class Outcome(NamedTuple):
    who: str
    change: Change
    comparisons: list[tuple[str, Comparison]]


class Calculator:
    max_sides, max_length = MAX_SIDES, MAX_LENGTH

    def __init__(self, query: QueryDict, lessons: Lessons) -> None:
        self.lessons, self.length = lessons, query.get("length", "1")
        self.problems: list[str] = []
        even, strong = ((f"{each.rating:.0f}", f"{each.rd:.0f}") for each in (lessons.even, lessons.strong))
        self.sides = [
            TypedSide(query.get(f"place{number}", ""), players)
            for number in range(1, MAX_SIDES + 2)
            if (
                players := list(
                    zip(query.getlist(f"rating{number}"), query.getlist(f"rd{number}"), strict=False)
                )
            )
        ] or [TypedSide("1", [even]), TypedSide("2", [strong])]
        self._edit(query.get("add", ""), query.get("drop", ""), even)

    @property
    def room(self) -> int:
        """For how many more players."""
        return MAX_PLAYERS - sum(len(side.players) for side in self.sides)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """Empty if there are `problems`."""
        if not 2 <= len(self.sides) <= MAX_SIDES or self.room < 0:
            self.problems.append(
                f"A line-up needs 2 to {MAX_SIDES} sides, and at most {MAX_PLAYERS} players."
            )
            return []
        length = self._number("length", self.length, "The match's")
        sides = [self._side(side, f"Side {number}'s") for number, side in enumerate(self.sides, 1)]
        if self.problems:
            return []
        return [
            Outcome(
                f"Side {number}" + (f", player {seat}" if len(team) > 1 else ""),
                change,
                [(f"side {each.side + 1}", each) for each in change.comparisons],
            )
            for number, team in enumerate(rate_result(sides, int(length), self.lessons.settings), 1)
            for seat, change in enumerate(team, 1)
        ]

    def _edit(self, add: str, drop: str, player: tuple[str, str]) -> None:
        if add == "side":
            self.sides.append(TypedSide(str(len(self.sides) + 1), [player]))
        for number, side in enumerate(self.sides, 1):
            side.players = [each for seat, each in enumerate(side.players, 1) if drop != f"{number}-{seat}"]
            if add == str(number):
                side.players.append(player)
        self.sides = [side for side in self.sides if side.players]

    def _side(self, side: TypedSide, whose: str) -> Side[Rating]:
        players = [
            self.lessons.newcomer._replace(
                rating=self._number("rating", rating, whose), rd=self._number("RD", rd, whose)
            )
            for rating, rd in side.players
        ]
        return Side(players, self._number("place", side.place, whose))

    def _number(self, name: str, typed: str, whose: str) -> float:
        field = FIELDS[name]
        try:
            return float(field.clean(typed))
        except forms.ValidationError:
            kind = "number" if isinstance(field, forms.FloatField) else "whole number"
            self.problems.append(
                f"{whose} {name} must be a {kind} from {field.min_value} to {field.max_value}."
            )
            return 0

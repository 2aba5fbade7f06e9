"""A club's result apart from where it is stored, and its wording."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from clubs.models import Report
from ratings.models import Member, Player, Result
from ratings.results.sides import Side


class Outcome(NamedTuple):
    sides: Sequence[Side]
    length: int
    at: datetime

    @staticmethod
    def of(result: Result | Report) -> "Outcome":
        if isinstance(result, Report):
            return Outcome(result.sides, result.length, result.at)
        sides = [Side([each.member for each in side], side[0].place, side[0].points) for side in result.sides]
        return Outcome(sides, result.length, result.at)

    @property
    def summary(self) -> str:
        sides = sorted(self.sides, key=attrgetter("place"))
        teams = [
            " + ".join(map(str, side.players)) + ("" if side.points is None else f" ({side.points:.12g})")
            for side in sides
        ]
        if len(sides) == 2:
            return (" drew with " if sides[0].place == sides[1].place else " beat ").join(teams)
        return ", ".join(f"{side.place}. {team}" for side, team in zip(sides, teams, strict=True))

    @property
    def in_full(self) -> str:
        return f"{self.summary} ({Result(length=self.length).title.lower()}, {self.at.day} {self.at:%b %Y})"

    @property
    def has_points(self) -> bool:
        return any(side.points is not None for side in self.sides)

    @property
    def digest(self) -> str:
        """Changes with anything but the members' names."""
        facts = Report.teams_of(sorted(self.sides, key=attrgetter("place"))), self.length, self.at.isoformat()
        return hashlib.sha256(repr(facts).encode()).hexdigest()

    def seat_of(self, player_id: int) -> tuple[int, Member | Player] | None:
        """The side of the member who holds this key, and that member."""
        for index, side in enumerate(self.sides):
            for member in side.players:
                if getattr(member, "player_id", None) == player_id:
                    return index, member
        return None

    def __str__(self) -> str:
        return f"{self.summary}, length {self.length}, on {self.at:%Y-%m-%d}"

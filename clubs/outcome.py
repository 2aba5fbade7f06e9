"""A club's result apart from where it is stored, and its wording."""

import hashlib
from collections.abc import Callable, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

from clubs.models import Report
from clubs.sentences import Phrase
from core.wording import Sentence
from ratings.models import Member, Player, Quote, Result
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
        return str(self._summary(lambda members: [str(each) for each in members]))

    def for_the_log(self) -> Sentence:
        return Phrase.RESULT(summary=self._summary(Quote.names_of), length=self.length, day=self.at.date())

    def _summary(self, names_of: Callable[[Any], object]) -> Sentence:
        sides = sorted(self.sides, key=attrgetter("place"))
        teams = [
            Phrase.SIDE(names=names) if points is None else Phrase.SCORED(names=names, points=points)
            for names, points in ((names_of(side.players), side.points) for side in sides)
        ]
        if len(sides) == 2:
            return (Phrase.DRAW if sides[0].place == sides[1].place else Phrase.WIN)(sides=teams)
        placed = [Phrase.PLACED(place=side.place, side=team) for side, team in zip(sides, teams, strict=True)]
        return Phrase.TABLE(sides=placed)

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

"""A corrected result's old lines stay in the ledgers, and a line of its own takes each back."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from core.wording import Sentence
from ratings.models import Entry, Kind, Result
from ratings.sentences import Correction
from ratings.standings.writer import Line, StandingsWriter


class Rated(NamedTuple):
    """All of a result that bears on ratings. `seats` gives each member's side and place."""

    length: int
    at: datetime
    seats: dict[int, tuple[int, int]]

    @staticmethod
    def of(result: Result, entries: Sequence[Entry]) -> "Rated":
        return Rated(result.length, result.at, {each.member_id: (each.side, each.place) for each in entries})

    @property
    def sides(self) -> list[list[int]]:
        numbers = sorted({side for side, _ in self.seats.values()})
        return [[pk for pk, (side, _) in self.seats.items() if side == number] for number in numbers]

    @property
    def places(self) -> dict[int, int]:
        return {pk: place for pk, (_, place) in self.seats.items()}

    def changes_to(self, new: "Rated") -> list[Sentence]:
        """In a few words and without names, since every ledger that it moves will quote it."""
        changes = []
        if self.seats.keys() != new.seats.keys():
            changes.append(Correction.PLAYERS())
        elif sorted(map(sorted, self.sides)) != sorted(map(sorted, new.sides)):
            changes.append(Correction.TEAMS())
        elif self.sides != new.sides and self.places == new.places:
            changes.append(Correction.ORDER())
        if any(new.places.get(pk, place) != place for pk, place in self.places.items()):
            changes.append(Correction.OUTCOME())
        if self.length != new.length:
            changes.append(Correction.LENGTH(old=self.length, new=new.length))
        if self.at.date() != new.at.date():
            changes.append(Correction.DAY(day=new.at.date()))
        elif self.at != new.at:
            changes.append(Correction.TIME())
        return changes or [Correction.POINTS()]


def take_back(result: Result, was: Rated, note: Sentence) -> None:
    """Call it under the ladder's lock, while the result still has its old entries."""
    lines, now = list(result.lines.filter(kind=Kind.RESULT)), timezone.now()
    writer = StandingsWriter(result.ladder, [line.member_id for line in lines])
    caused = dict(result.entries.values_list("member", "recalibration"))
    for line in lines:
        line.kind = Kind.SUPERSEDED
        line.workings = {**(line.workings or {}), "length": was.length, "sides": was.sides}
        line.save(update_fields=["kind", "workings"])
        # Voiding has taken the points back already.
        if not result.voided:
            change = -line.change - (caused.get(line.member_id) or 0)
            writer.post(Line(line.member_id, Kind.REVERSAL, now, change, result.pk, line.workings, note=note))
    writer.save()

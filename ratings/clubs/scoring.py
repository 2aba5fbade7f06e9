"""Entering, reporting and amending a club's results. Call these under the ladder's lock."""

from collections.abc import Sequence
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from ratings import amending
from ratings.clubs.errors import Refused
from ratings.clubs.models import Original, Report
from ratings.models import Ladder, Player, Result
from ratings.recording import record_result
from ratings.sides import Side, check

MAX_WAITING = 30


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

    def __str__(self) -> str:
        return f"{self.summary}, length {self.length}, on {self.at:%Y-%m-%d}"


def enter(ladder: Ladder, actor: Player, outcome: Outcome, receipt: str = "") -> None:
    record_result(ladder, outcome.sides, length=outcome.length, at=outcome.at)
    ladder.log.create(actor=actor, text=f"Entered: {outcome}.", receipt=receipt)


def report(ladder: Ladder, reporter: Player, outcome: Outcome, receipt: str = "") -> None:
    check(*outcome)
    if _side_of(reporter, outcome.sides) is None:
        raise Refused("You can report only a result that you played in.")
    if ladder.reports.filter(reporter=reporter).count() >= MAX_WAITING:
        raise Refused(f"{MAX_WAITING} of your reports are waiting. Have some of them confirmed first.")
    teams = Report.teams_of(outcome.sides)
    ladder.reports.create(reporter=reporter, at=outcome.at, length=outcome.length, teams=teams)
    ladder.log.create(actor=reporter, text=f"Reported: {outcome}.", receipt=receipt)


def is_opponent(player: Player, reporter: Player, sides: Sequence[Side]) -> bool:
    """A teammate has as much to gain as the reporter."""
    return _side_of(player, sides) not in (None, _side_of(reporter, sides))


def answer(report: Report, actor: Player, *, confirm: bool) -> None:
    outcome = Outcome.of(report)
    if confirm:
        record_result(report.ladder, outcome.sides, length=outcome.length, at=outcome.at)
    verb = "Confirmed" if confirm else "Withdrew" if actor == report.reporter else "Rejected"
    report.ladder.log.create(
        actor=actor, about=report.reporter, text=f"{verb} {{player}}'s report: {outcome}."
    )
    report.delete()


def correct(result: Result, actor: Player, outcome: Outcome, reason: str) -> None:
    was = Outcome.of(result)
    if (was.summary, was.length, was.at) == (outcome.summary, outcome.length, outcome.at):
        return
    first = {"at": was.at, "length": was.length, "teams": Original.teams_of(was.sides)}
    Original.objects.get_or_create(result=result, defaults=first)
    amending.correct_result(result, sides=outcome.sides, length=outcome.length, at=outcome.at, reason=reason)
    result.ladder.log.create(actor=actor, text=_because(f"Corrected: {was}. It is now: {outcome}.", reason))


def set_voided(result: Result, actor: Player, voided: bool, reason: str) -> None:
    change, verb = (amending.void_result, "Voided") if voided else (amending.restore_result, "Restored")
    if change(result, reason):
        result.ladder.log.create(actor=actor, text=_because(f"{verb}: {Outcome.of(result)}.", reason))


def _side_of(player: Player, sides: Sequence[Side]) -> int | None:
    for index, side in enumerate(sides):
        if any(getattr(member, "player_id", None) == player.pk for member in side.players):
            return index
    return None


def _because(text: str, reason: str) -> str:
    return f"{text} Reason: {reason}" if reason else text

"""Entering, reporting and amending a club's results. Call these under the ladder's lock."""

from clubs.errors import Refused
from clubs.models import Original, Report
from clubs.outcome import Outcome
from ratings.models import Ladder, Member, Player, Result
from ratings.results import amending
from ratings.results.recording import record_result
from ratings.results.sides import check

MAX_WAITING = 30


def enter(ladder: Ladder, actor: Player, outcome: Outcome, receipt: str = "") -> None:
    record_result(ladder, outcome.sides, length=outcome.length, at=outcome.at)
    ladder.log.create(actor=actor, text=f"Entered: {outcome}.", receipt=receipt)


def report(ladder: Ladder, reporter: Player, outcome: Outcome, receipt: str = "") -> None:
    check(*outcome)
    if not outcome.seat_of(reporter.pk):
        raise Refused("You can report only a result that you played in.")
    if ladder.reports.filter(reporter=reporter).count() >= MAX_WAITING:
        raise Refused(f"{MAX_WAITING} of your reports are waiting. Have some of them confirmed first.")
    teams = Report.teams_of(outcome.sides)
    ladder.reports.create(reporter=reporter, at=outcome.at, length=outcome.length, teams=teams)
    ladder.log.create(actor=reporter, text=f"Reported: {outcome}.", receipt=receipt)


def is_opponent(player: Player, report: Report) -> bool:
    """A teammate has as much to gain as the reporter."""
    outcome = Outcome.of(report)
    own, theirs = outcome.seat_of(player.pk), outcome.seat_of(report.reporter_id)
    return own is not None and (theirs is None or own[0] != theirs[0])


def reporter_of(report: Report) -> Member | Player:
    """As the club knows them."""
    seat = Outcome.of(report).seat_of(report.reporter_id)
    return seat[1] if seat else report.reporter


def confirm(report: Report, actor: Player, repeated: Outcome | None = None, receipt: str = "") -> Result:
    """`repeated` is the actor's own word of the match, which may add the points."""
    outcome = repeated if repeated and repeated.has_points else Outcome.of(report)
    result = record_result(report.ladder, outcome.sides, length=outcome.length, at=outcome.at)
    _close(report, actor, "Confirmed", outcome, receipt)
    return result


def reject(report: Report, actor: Player) -> None:
    _close(report, actor, "Withdrew" if actor == report.reporter else "Rejected", Outcome.of(report))


def _close(report: Report, actor: Player, verb: str, outcome: Outcome, receipt: str = "") -> None:
    text = f"{verb} {reporter_of(report)}'s report: {outcome}."
    report.ladder.log.create(actor=actor, text=text, receipt=receipt)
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


def _because(text: str, reason: str) -> str:
    return f"{text} Reason: {reason}" if reason else text

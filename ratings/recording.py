"""A new result enters a ladder here, and moves the standings at once."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from itertools import groupby
from operator import attrgetter

from django.db import transaction

from ratings import engine
from ratings.books import Books
from ratings.engine import Change, Settings, State
from ratings.models import Entry, Kind, Ladder, Result, Standing
from ratings.sides import Side, check, entries_for

__all__ = ["Side", "record_result"]

CALIBRATION_NOTE = "A newcomer's strength became clearer, so their early results were rated again."
LATE_NOTE = "An earlier result was entered late."


@transaction.atomic
def record_result(
    ladder: Ladder,
    sides: Sequence[Side],
    *,
    length: int,
    at: datetime,
    rated: bool = True,
    match_id: str = "",
    ending: str = "",
) -> Result:
    """Stores a result and rates it, or raises ResultError and stores nothing.

    One that is dated before the day of the ladder's latest result is rated by the next recomputation.
    """
    check(sides, length, at)
    ladder, at = Ladder.objects.locked(ladder.pk), at.astimezone(UTC)
    latest = ladder.latest_at or at
    result = ladder.results.create(
        at=at,
        length=length,
        rated=rated,
        awaits_lines=rated and at.date() < latest.date(),
        match_id=match_id,
        ending=ending,
    )
    entries = entries_for(result, sides)
    books = Books(ladder, [entry.member_id for entry in entries])
    if not rated:
        _note_ratings(books, entries)
    else:
        if not result.awaits_lines:
            _rate(books, result, entries)
        if at < latest:
            ladder.recomputations.create(kind=Kind.CORRECTION, note=LATE_NOTE)
        else:
            Ladder.objects.filter(pk=ladder.pk).update(latest_at=at)
    Entry.objects.bulk_create(entries)
    return result


def play(
    result: Result, entries: Sequence[Entry], states: Mapping[int, State], settings: Settings
) -> Iterable[tuple[Entry, State, Change]]:
    """Each entry, given side by side, with its member's new state and the change to show."""
    teams = [list(team) for _, team in groupby(entries, attrgetter("side"))]
    sides = [engine.Side([states[entry.member_id] for entry in team], team[0].place) for team in teams]
    outcomes = engine.apply_result(sides, result.at.date(), result.length, settings)
    flat = (outcome for team in outcomes for outcome in team)
    return [(entry, *outcome) for entry, outcome in zip(entries, flat, strict=True)]


def count(standing: Standing, entry: Entry) -> None:
    standing.wins += entry.won
    standing.points_for += entry.points or 0
    standing.points_against += entry.points_against


def _rate(books: Books, result: Result, entries: list[Entry]) -> None:
    ladder, day = books.ladder, result.at.date()
    settings = ladder.settings
    states = {pk: standing.state for pk, standing in books.standings.items()}
    recalibrate = False
    for entry, after, change in play(result, entries, states, settings):
        pk, before = entry.member_id, states[entry.member_id]
        books.explain(entry, before, after, change)
        # Around New Year the result may fall on the other side of a reset than the stored standings do.
        books.reset_seasons(pk, before, ladder.as_of, day)
        books.reset_seasons(pk, before, day, ladder.as_of, sign=-1)
        books.reset_seasons(pk, after, day, ladder.as_of)
        books.standings[pk].show(after, ladder.as_of, settings)
        count(books.standings[pk], entry)
        recalibrate |= _changes_who_is_calibrated(before, after, max(day, ladder.as_of), settings)
    books.save()
    if recalibrate:
        ladder.recomputations.create(kind=Kind.RECALIBRATION, note=CALIBRATION_NOTE)


def _changes_who_is_calibrated(before: State, after: State, day: date, settings: Settings) -> bool:
    # A result from over a year ago leaves a newcomer retired the moment that it is entered.
    retired = after.games < settings.calibration_games and not engine.calibrating(
        after.games, after.last_played, day, settings
    )
    return engine.needs_recomputation(before, day, settings) or (settings.recalibration and retired)


def _note_ratings(books: Books, entries: list[Entry]) -> None:
    for entry in entries:
        player, standing = entry.member.player, books.standings[entry.member_id]
        if not books.ladder.is_online or (player and player.verified):
            entry.rating_before = entry.rating_after = standing.rating
            entry.rd_before = entry.rd_after = standing.rd

"""Ledger lines for results that were imported, back-dated or corrected: what would have been shown then."""

from collections.abc import Iterator
from datetime import date
from itertools import islice

from ratings import engine
from ratings.books import Books
from ratings.engine import Change, Settings, Side, State
from ratings.engine.archive import Archive
from ratings.engine.history import rate_history
from ratings.models import Entry, Result
from ratings.recomputation.claim import Claim
from ratings.recomputation.past import Past

Outcomes = dict[int, tuple[State, State, Change]]
RESULTS_PER_STEP = 50
# Replaying every recalibration of a long import would take time in the square of its size. Past this many
# results rated again, the replay recalibrates less often. That shifts points between lines, never a standing.
ALLOWANCE, ALLOWANCE_PER_RESULT = 200_000, 20


def write_late_lines(claim: Claim, past: Past) -> None:
    replayed = _replay(past, claim.ladder.settings)
    while batch := dict(islice(replayed, RESULTS_PER_STEP)):
        with claim.step() as ladder:
            entries = list(
                Entry.objects.filter(result__in=batch).select_related("result").order_by("at", "pk")
            )
            books = Books(ladder, [entry.member_id for entry in entries])
            for entry in entries:
                books.explain(entry, *batch[entry.result_id][entry.member_id])
            books.save()
            # Upserting is several times quicker than bulk_update's CASE for each row.
            Entry.objects.bulk_create(
                entries, update_conflicts=True, unique_fields=["pk"], update_fields=Entry.RATINGS
            )
            Result.objects.filter(pk__in=batch).update(awaits_lines=False)


def _replay(past: Past, settings: Settings) -> Iterator[tuple[int, Outcomes]]:
    site = _SiteThen(past.archive, settings)
    share = (ALLOWANCE + ALLOWANCE_PER_RESULT * len(past.archive)) / max(1, len(past.late))
    credit = 0.0
    for position, result_id in past.late.items():
        credit += share
        if credit > 0 and site.is_behind(position):
            site.recompute(position)
            credit -= position + len(site.states)
        while site.done < position:
            site.play_next()
        yield result_id, site.play_next()


class _SiteThen:
    """The states that the site would have held after the archive's first `done` results."""

    def __init__(self, archive: Archive[int], settings: Settings) -> None:
        self.archive, self.settings = archive, settings
        self.states: dict[int, State] = {}
        self.calibrating: set[int] = set()
        self.done, self.day, self.unsettled = 0, date.min, False

    def is_behind(self, position: int) -> bool:
        if (day := self.archive.day(position)) > self.day:
            self.day = day
            self.unsettled |= not all(self._unretired(member) for member in self.calibrating)
        return self.unsettled or self.done < position

    def recompute(self, position: int) -> None:
        self.states = rate_history(self.archive.first(position), self.settings, self.day).states
        self.calibrating = set(filter(self._unretired, self.states)) if self.settings.recalibration else set()
        self.done, self.unsettled = position, False

    def play_next(self) -> Outcomes:
        result, newcomer = self.archive[self.done], engine.newcomer(self.settings)
        sides = [
            Side([self.states.get(pk, newcomer) for pk in side.players], side.place) for side in result.sides
        ]
        outcomes: Outcomes = {}
        teams = engine.apply_result(sides, result.day, result.length, self.settings)
        for side, team in zip(result.sides, teams, strict=True):
            for member, (after, change) in zip(side.players, team, strict=True):
                before, self.states[member] = self.states.get(member, newcomer), after
                outcomes[member] = before, after, change
                self.unsettled |= engine.needs_recomputation(before, result.day, self.settings)
                if self.settings.recalibration and after.games < self.settings.calibration_games:
                    self.calibrating.add(member)
                else:
                    self.calibrating.discard(member)
        self.done += 1
        return outcomes

    def _unretired(self, member: int) -> bool:
        state = self.states[member]
        return engine.calibrating(state.games, state.last_played, self.day, self.settings)

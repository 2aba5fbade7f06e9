"""The one place where standings are written, together with their ledger lines and tallies."""

from collections.abc import Iterable
from copy import copy
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property

from django.utils import timezone

from ratings.engine import Change, State, rating_on, season_reset
from ratings.leaderboard.tallies import retally
from ratings.models import Entry, Kind, Ladder, LedgerLine, Standing
from ratings.signals import standings_changed

FIGURES = [field.name for field in Standing._meta.fields if not field.is_relation]
# Smaller than any real change, and larger than the rounding between the live and the compiled path.
NOISE = 1e-7
MAX_NOTES = 5


class Postings:
    """Lines for some members' ledgers, gathered under the ladder's lock. `credit` keeps their totals."""

    def __init__(self, ladder: Ladder, member_ids: Iterable[int]) -> None:
        self.ladder, self.settings, self.members = ladder, ladder.settings, set(member_ids)
        self.lines: list[LedgerLine] = []
        self.adjustments: dict[tuple[int, date | None, str], LedgerLine] = {}

    def credit(self, member_id: int, change: float) -> None:
        raise NotImplementedError

    def balance(self, member_id: int, day: date, before: State, after: State, change: Change) -> None:
        """Counts a result's line, with the resets before it, and keeps its month in balance."""
        self.reset_seasons(member_id, before, day)
        self.credit(member_id, change.points)
        if self.settings.monthly:
            moved = after.rating.rating - rating_on(before, day, self.settings).rating
            self.adjust(member_id, Kind.MONTH, moved - change.points, day.replace(day=1))

    def reset_seasons(self, member_id: int, state: State, until: date) -> None:
        """Posts the resets between a member's last result and a later day, unless they have their lines."""
        if not (self.settings.season_reset and state.last_played):
            return
        new = state.rating.rating
        for year in range(state.last_played.year, until.year):
            # Idle time leaves a rating alone, so each reset starts from the one before.
            old, (new, _) = new, season_reset(self.settings, new, state.rating.rd)
            new_year = date(year + 1, 1, 1)
            if (member_id, new_year) not in self._resets:
                self._resets.add((member_id, new_year))
                self.adjust(member_id, Kind.SEASON, new - old, new_year)

    @cached_property
    def _resets(self) -> set[tuple[int, date | None]]:
        lines = LedgerLine.objects.filter(member__in=self.members, day__isnull=False, kind=Kind.SEASON)
        return set(lines.values_list("member", "day"))

    def adjust(self, member_id: int, kind: str, change: float, day: date, note: str = "") -> None:
        if abs(change) < NOISE:
            return
        # Times put a reset before its year's results, and a balance after its month's.
        at, midnight = timezone.now(), datetime.combine(day, time(), UTC)
        if kind == Kind.SEASON:
            at = midnight
        elif kind == Kind.MONTH:
            at = min(at, (midnight + timedelta(days=31)).replace(day=1) - timedelta(microseconds=1))
        line = LedgerLine(member_id=member_id, kind=kind, at=at, day=day, change=0, note=note)
        self.adjustments.setdefault((member_id, day, kind), line).change += change
        self.credit(member_id, change)

    def save(self) -> None:
        self._merge_adjustments()
        # A change that is undone on the same day leaves no line.
        adjustments = [line for line in self.adjustments.values() if abs(line.change) >= NOISE]
        LedgerLine.objects.bulk_create([*self.lines, *adjustments], batch_size=1000)

    def _merge_adjustments(self) -> None:
        """A member has one line of each kind a day, so a new one absorbs the one that is there."""
        if not self.adjustments:
            return
        members, days, _ = map(set, zip(*self.adjustments, strict=True))
        absorbed = []
        for old in LedgerLine.objects.filter(member__in=members, day__in=days, day__isnull=False):
            if new := self.adjustments.get((old.member_id, old.day, old.kind)):
                new.change += old.change
                new.note = join_notes([*old.note.splitlines(), *new.note.splitlines()])
                absorbed.append(old.pk)
        LedgerLine.objects.filter(pk__in=absorbed).delete()


class Books(Postings):
    """Some members' standings, opened under the ladder's lock. Change them in place, then `save`."""

    def __init__(self, ladder: Ladder, member_ids: Iterable[int]) -> None:
        super().__init__(ladder, member_ids)
        self.stored = Standing.objects.in_bulk(self.members)
        self.standings = {
            pk: copy(self.stored[pk]) if pk in self.stored else Standing.newcomer(ladder, pk)
            for pk in self.members
        }

    def credit(self, member_id: int, change: float) -> None:
        self.standings[member_id].ledger_total += change

    def explain(self, entry: Entry, before: State, after: State, change: Change) -> None:
        """Writes a result's change on its entry and in the ledger."""
        entry.rating_before, entry.rd_before, _ = change.before
        entry.rating_after, entry.rd_after, _ = change.after
        self.lines.append(LedgerLine.of_result(entry.result, entry.member_id, change))
        self.balance(entry.member_id, entry.at.date(), before, after, change)

    def save(self) -> None:
        super().save()
        Standing.objects.bulk_create(
            self.standings.values(), update_conflicts=True, unique_fields=["member"], update_fields=FIGURES
        )
        retally(self.ladder, self.stored.values(), self.standings.values())
        standings_changed.send(Ladder, ladder_id=self.ladder.pk)


def join_notes(notes: Iterable[str]) -> str:
    """The latest few distinct notes, a line each."""
    return "\n".join([note for note in dict.fromkeys(notes) if note][-MAX_NOTES:])

"""The one place where standings are written, together with their ledger lines and rank counts."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from copy import copy
from datetime import date, datetime
from functools import cache, cached_property
from typing import Any, NamedTuple

import msgspec
from django.db import connections
from django.db.models import Exists, OuterRef
from django.utils import timezone

from core import bulk
from core.wording import NOTHING, Sentence
from ratings.engine import Change, State, rating_on, season_reset
from ratings.leaderboard.rank_counts import recount_ranks
from ratings.models import Kind, Ladder, LedgerLine, Standing
from ratings.models.ladder import start_of
from ratings.signals import standings_changed

FIGURES = [field.name for field in Standing._meta.fields if not field.is_relation]
# Smaller than any real change, and larger than the rounding between the live and the compiled path.
NOISE = 1e-7
MAX_NOTES = 5


class Line(NamedTuple):
    """A LedgerLine on its way in. Imports post them by the hundred thousand, and models are slow to make."""

    member_id: int
    kind: Kind
    at: datetime
    change: float
    result_id: int | None = None
    workings: dict[str, Any] | None = None
    day: date | None = None
    note: Sentence = NOTHING


class LedgerWriter:
    """Lines for some members' ledgers, gathered in their order under the ladder's lock."""

    def __init__(self, ladder: Ladder, member_ids: Iterable[int]) -> None:
        self.ladder, self.settings, self.members = ladder, ladder.settings, set(member_ids)
        self.lines: dict[Hashable, Line] = {}
        self.credits: dict[int, float] = defaultdict(float)

    def post(self, line: Line) -> None:
        self.credits[line.member_id] += line.change
        key = (line.member_id, line.day, line.kind) if line.day else object()
        if same := self.lines.pop(key, None):
            line = line._replace(change=same.change + line.change)
        self.lines[key] = line

    def post_result(
        self, member_id: int, result_id: int, at: datetime, before: State, after: State, change: Change
    ) -> None:
        """A result's line, with the resets before it and its month's balance after it."""
        day = at.date()
        self.reset_seasons(member_id, before, day)
        self.post(Line(member_id, Kind.RESULT, at, change.points, result_id, LedgerLine.workings_of(change)))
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

    def adjust(self, member_id: int, kind: Kind, change: float, day: date, note: Sentence = NOTHING) -> None:
        if abs(change) < NOISE:
            return
        at = start_of(day) if kind in (Kind.SEASON, Kind.MONTH) else timezone.now()
        self.post(Line(member_id, kind, at, change, day=day, note=note))

    def save_lines(self) -> None:
        self._absorb_stored()
        ops = connections["default"].ops
        # It is slow on SQLite, and a result's lines share their time.
        adapt_time = cache(ops.adapt_datetimefield_value)
        rows = [
            (
                member_id,
                kind.value,
                adapt_time(at),
                change,
                result_id,
                workings and msgspec.json.encode(workings).decode(),
                ops.adapt_datefield_value(day),
                note.stored,
            )
            for member_id, kind, at, change, result_id, workings, day, note in self.lines.values()
            # A change that is undone on the same day leaves no line.
            if result_id or abs(change) >= NOISE
        ]
        if rows:
            bulk.insert(LedgerLine, Line._fields, rows)

    def _absorb_stored(self) -> None:
        """Adjustments of one kind and day share a line, unless a result has built on the earlier one."""
        if not (adjustments := [line for line in self.lines.values() if line.day]):
            return
        members, days = {line.member_id for line in adjustments}, {line.day for line in adjustments}
        later = LedgerLine.objects.filter(member=OuterRef("member"), pk__gt=OuterRef("pk")).exclude(
            result=None
        )
        absorbed = []
        for old in LedgerLine.objects.filter(
            ~Exists(later), member__in=members, day__in=days, day__isnull=False
        ):
            if new := self.lines.get(key := (old.member_id, old.day, old.kind)):
                note = join_notes([old.note, new.note])
                self.lines[key] = new._replace(change=old.change + new.change, note=note)
                absorbed.append(old.pk)
        LedgerLine.objects.filter(pk__in=absorbed).delete()


class StandingsWriter(LedgerWriter):
    """Some members' standings, opened under the ladder's lock. Change them in place, then `save`."""

    def __init__(self, ladder: Ladder, member_ids: Iterable[int]) -> None:
        super().__init__(ladder, member_ids)
        self.stored = Standing.objects.in_bulk(self.members)
        self.standings = {
            pk: copy(self.stored[pk]) if pk in self.stored else Standing.newcomer(ladder, pk)
            for pk in self.members
        }

    def post(self, line: Line) -> None:
        super().post(line)
        self.standings[line.member_id].ledger_total += line.change

    def save(self) -> None:
        self.save_lines()
        Standing.objects.bulk_create(
            self.standings.values(), update_conflicts=True, unique_fields=["member"], update_fields=FIGURES
        )
        recount_ranks(self.ladder, self.stored.values(), self.standings.values())
        standings_changed.send(Ladder, ladder_id=self.ladder.pk)


def join_notes(notes: Iterable[Sentence]) -> Sentence:
    """The latest few distinct notes, a line each."""
    lines = dict.fromkeys(line for note in notes for line in note.stored.splitlines())
    return Sentence("\n".join(list(lines)[-MAX_NOTES:]))

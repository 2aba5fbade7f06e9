"""The one place where standings are written, together with their ledger lines and tallies."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from datetime import UTC, date, datetime, time

from django.utils import timezone

from ratings.engine import Change, State, rating_on
from ratings.models import Entry, Kind, Ladder, LedgerLine, Standing, Tally
from ratings.models.standing import LISTED_GAMES, SORTS
from ratings.signals import standings_changed

FIGURES = [field.name for field in Standing._meta.fields if not field.is_relation]
# Smaller than any real change, and larger than the rounding between the live and the compiled path.
NOISE = 1e-7
MAX_NOTES = 5


class Books:
    """Some members' standings, opened under the ladder's lock. Change them in place, then `save`."""

    def __init__(self, ladder: Ladder, member_ids: Iterable[int]) -> None:
        wanted = set(member_ids)
        self.ladder = ladder
        self.stored = Standing.objects.in_bulk(wanted)
        self.standings = {
            pk: copy(self.stored[pk]) if pk in self.stored else Standing.newcomer(ladder, pk) for pk in wanted
        }
        self.lines: list[LedgerLine] = []
        self.adjustments: dict[tuple[int, date | None, str], LedgerLine] = {}

    def explain(self, entry: Entry, before: State, after: State, change: Change) -> None:
        """Writes a result's change on its entry and in the ledger, and keeps its month in balance."""
        entry.rating_before, entry.rd_before, _ = change.before
        entry.rating_after, entry.rd_after, _ = change.after
        self.lines.append(LedgerLine.of_result(entry.result, entry.member_id, change))
        self.standings[entry.member_id].ledger_total += change.points
        if self.ladder.settings.monthly:
            day = entry.at.date()
            moved = after.rating.rating - rating_on(before, day, self.ladder.settings).rating
            self.adjust(entry.member_id, Kind.MONTH, moved - change.points, day.replace(day=1))

    def reset_seasons(self, member_id: int, state: State, since: date, until: date, sign: int = 1) -> None:
        """Posts the resets that a member in this state meets between two days; `sign` −1 takes them back."""
        if self.ladder.settings.season_reset and state.last_played:
            for year in range(max(since, state.last_played).year, until.year):
                eve, new_year = date(year, 12, 31), date(year + 1, 1, 1)
                old, new = (rating_on(state, day, self.ladder.settings).rating for day in (eve, new_year))
                self.adjust(member_id, Kind.SEASON, sign * (new - old), new_year)

    def adjust(self, member_id: int, kind: str, change: float, day: date, note: str = "") -> None:
        if abs(change) < NOISE:
            return
        at = datetime.combine(day, time(), UTC) if kind in (Kind.SEASON, Kind.MONTH) else timezone.now()
        line = LedgerLine(member_id=member_id, kind=kind, at=at, day=day, change=0, note=note)
        self.adjustments.setdefault((member_id, day, kind), line).change += change
        self.standings[member_id].ledger_total += change

    def save(self) -> None:
        self._merge_adjustments()
        LedgerLine.objects.bulk_create([*self.lines, *self.adjustments.values()], batch_size=1000)
        Standing.objects.bulk_create(
            self.standings.values(), update_conflicts=True, unique_fields=["member"], update_fields=FIGURES
        )
        self._retally()
        standings_changed.send(Ladder, ladder_id=self.ladder.pk)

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

    def _retally(self) -> None:
        everyone: Counter[tuple[str, int]] = Counter()
        listed: Counter[tuple[str, int]] = Counter()
        for sign, standings in ((-1, self.stored), (1, self.standings)):
            for standing in standings.values():
                for sort in SORTS:
                    everyone[sort, standing.rung(sort)] += sign * (standing.games > 0)
                    listed[sort, standing.rung(sort)] += sign * (standing.games >= LISTED_GAMES)
        moved = {key for key in everyone if everyone[key] or listed[key]}
        stored = self.ladder.tallies.filter(sort__in=SORTS, rung__in={rung for _, rung in moved})
        for tally in stored:
            everyone[tally.sort, tally.rung] += tally.everyone
            listed[tally.sort, tally.rung] += tally.listed
        Tally.objects.bulk_create(
            [
                Tally(
                    ladder=self.ladder, sort=key[0], rung=key[1], everyone=everyone[key], listed=listed[key]
                )
                for key in moved
            ],
            update_conflicts=True,
            unique_fields=["ladder", "sort", "rung"],
            update_fields=["everyone", "listed"],
        )


def join_notes(notes: Iterable[str]) -> str:
    """The latest few distinct notes, a line each."""
    return "\n".join([note for note in dict.fromkeys(notes) if note][-MAX_NOTES:])

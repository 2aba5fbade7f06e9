"""The leaderboard of a past day, read from its snapshot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ratings.engine import TIERS
from ratings.history.snapshots import COLUMNS, StandingsArray
from ratings.leaderboard.board import Board
from ratings.leaderboard.search import Search
from ratings.models import Member, Standing


@dataclass
class PastBoard(Board):
    """Whoever is kept off today's leaderboard is kept off this one too."""

    table: StandingsArray = field(kw_only=True)

    @cached_property
    def tiers(self) -> list[int]:
        return list(np.bincount(self.table["tier_index"][self._listed], minlength=len(TIERS)).tolist())

    @property
    def established_tiers(self) -> list[int]:
        return replace(self, established=True).tiers

    def rows(self, offset: int, limit: int) -> list[Standing]:
        return self._named(self._listed[offset : offset + limit])

    def search(self, search: Search, offset: int, limit: int) -> list[Standing]:
        found = Member.objects.filter(search.condition()).values_list("pk", flat=True)
        return self._named(self._positions(found)[offset : offset + limit])

    def standing_of(self, member_id: int) -> Standing | None:
        return next(iter(self._named(self._positions([member_id]))), None)

    def rank_of(self, standing: Standing) -> tuple[int, int]:
        return self.ranks([standing])[standing.pk], self.size

    def ranks(self, standings: Sequence[Standing]) -> dict[int, int]:
        members = self.table["member_id"][self._listed]
        places = np.flatnonzero(np.isin(members, [each.pk for each in standings]))
        return dict(zip(members[places].tolist(), (places + 1).tolist(), strict=True))

    def columns(self, *names: str) -> Iterable[tuple[Any, ...]]:
        return self._read(self._listed, names)

    @cached_property
    def _shown(self) -> Any:
        withheld = Standing.objects.filter(withheld=True).values_list("pk", flat=True)
        return ~np.isin(self.table["member_id"], list(withheld))

    @cached_property
    def _listed(self) -> Any:
        passing = [self.table[column] >= least for column, least in self.minimums.items()]
        return np.flatnonzero(np.logical_and.reduce([self._shown, *passing]))

    def _positions(self, members: Iterable[int]) -> Any:
        return np.flatnonzero(self._shown & np.isin(self.table["member_id"], list(members)))

    def _read(self, positions: Any, names: Iterable[str]) -> Iterable[tuple[Any, ...]]:
        return zip(*(self.table[name][positions].tolist() for name in names), strict=True)

    def _named(self, positions: Any) -> list[Standing]:
        rows = [dict(zip(COLUMNS, row, strict=True)) for row in self._read(positions, COLUMNS)]
        members = Member.objects.select_related("player").in_bulk(row["member_id"] for row in rows)
        for each in members.values():
            each.ladder = self.ladder
        # A member who was merged away is missing until the recomputation that replaces this snapshot.
        return [
            Standing(ladder=self.ladder, member=member, **row)
            for row in rows
            if (member := members.get(row.pop("member_id")))
        ]

"""The leaderboard's queries. Tallies give the rank at which each rung starts, so depth costs nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Floor

from ratings import names
from ratings.models import Ladder, Member, Player, Standing
from ratings.models.player import GUEST
from ratings.models.standing import LISTED_GAMES, RUNG

# A search fetches up to this many matches by id. More are quicker to meet by walking down the ranks.
FEW_MATCHES = 500


@dataclass
class Board:
    """A ladder's members with at least `min_games`, highest `sort` first; of equals, who joined first."""

    ladder: Ladder
    sort: str = "conservative"
    min_games: int = LISTED_GAMES

    @property
    def standings(self) -> QuerySet[Standing]:
        listed = self.ladder.standings.filter(games__gte=max(1, self.min_games), withheld=False)
        return listed.order_by(f"-{self.sort}", "pk")

    @property
    def size(self) -> int:
        return self.standings.count() if self._rungs is None else sum(self._rungs.values())

    @property
    def everyone(self) -> int:
        return sum(everyone for _, everyone, _ in self._tallies)

    def rows(self, offset: int, limit: int) -> list[Standing]:
        standings = self.standings
        for rung, count in (self._rungs or {}).items():
            if offset < count:
                standings = standings.filter(**{f"{self.sort}__lt": (rung + 1) * RUNG})
                break
            offset -= count
        else:
            if self._rungs is not None:
                return []
        return self._load(standings[offset : offset + limit])

    def search(self, text: str, offset: int, limit: int) -> list[Standing]:
        """Everyone whose name holds `text`, however few games they have."""
        folded, everyone = names.fold(text), Board(self.ladder, self.sort, min_games=1).standings
        named: QuerySet[Player] | QuerySet[Member]
        if self.ladder.is_online:
            # Leaving guests out by name lets the search read one small index and not the table.
            named = Player.objects.filter(folded__contains=folded).exclude(folded__startswith=GUEST.lower())
        else:
            named = self.ladder.members.filter(folded__contains=folded)
        path = "member__player" if self.ladder.is_online else "member"
        few = list(named.values_list("pk", flat=True)[: FEW_MATCHES + 1])
        if len(few) > FEW_MATCHES:
            return self._load(
                everyone.filter(**{f"{path}__folded__contains": folded})[offset : offset + limit]
            )
        found = Standing.objects.filter(member__ladder=self.ladder, games__gt=0, **{f"{path}__in": few})
        found = found.filter(withheld=False)
        return self._load(found.order_by(f"-{self.sort}", "pk")[offset : offset + limit])

    def ranks(self, standings: Sequence[Standing]) -> dict[int, int]:
        """By member id, for those of these standings that are on the board."""
        value = OuterRef(self.sort)
        ahead = self.standings.filter(
            Q(**{f"{self.sort}__gt": value}) | Q(pk__lt=OuterRef("pk")), **{f"{self.sort}__gte": value}
        )
        if self._rungs is not None:
            ahead = ahead.filter(**{f"{self.sort}__lt": OuterRef("rung_top")})
        count = ahead.order_by().values(count=Func("games", function="COUNT", output_field=IntegerField()))
        on_board = {
            each.pk: each.rung(self.sort)
            for each in standings
            if each.games >= max(1, self.min_games) and not each.withheld
        }
        within = Standing.objects.filter(pk__in=on_board).alias(
            rung_top=(Floor(F(self.sort) / RUNG) + 1) * RUNG
        )
        return {
            pk: 1 + near + sum(size for rung, size in (self._rungs or {}).items() if rung > on_board[pk])
            for pk, near in within.values_list("pk", Subquery(count))
        }

    @cached_property
    def _tallies(self) -> list[tuple[int, int, int]]:
        tallies = self.ladder.tallies.filter(sort=self.sort).order_by("-rung")
        return list(tallies.values_list("rung", "everyone", "listed"))

    @cached_property
    def _rungs(self) -> dict[int, int] | None:
        """The members on each rung, from the top. Other limits than these two are counted in the index."""
        if self.min_games <= 1:
            return {rung: everyone for rung, everyone, _ in self._tallies}
        if self.min_games == LISTED_GAMES:
            return {rung: listed for rung, _, listed in self._tallies}
        return None

    def _load(self, chosen: QuerySet[Standing]) -> list[Standing]:
        """The slice runs on the index alone, and only the rows that it keeps are joined to their names."""
        standings = Standing.objects.filter(pk__in=chosen.values("pk")).select_related("member__player")
        rows = list(standings.order_by(f"-{self.sort}", "pk"))
        for standing in rows:
            standing.ladder = standing.member.ladder = self.ladder
        return rows

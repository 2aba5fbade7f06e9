"""Finding a ladder's members by name."""

import sys
from dataclasses import dataclass
from functools import cached_property

from django.db import connection
from django.db.models import Q, QuerySet

from ratings import names
from ratings.models import Ladder, Member, Player
from ratings.models.player import GUEST

# Up to this many matches are fetched by id. More are quicker to meet by walking down the ranks.
FEW_MATCHES = 500


@dataclass
class Search:
    """A name's start is found in an index. Looking `inside` names reads them all."""

    ladder: Ladder
    text: str
    inside: bool = True

    def condition(self, member: str = "") -> Q:
        """For a query that reaches members by this path."""
        return self._matching(f"{member}player__folded" if self.ladder.is_online else f"{member}folded")

    @property
    def members(self) -> QuerySet[Member]:
        if not self.ladder.is_online:
            return self.ladder.members.filter(self.condition(), ~Q(folded=""))
        # Leaving guests out by name lets the search read one small index and not the table.
        players = Player.objects.filter(self._matching("folded")).exclude(folded__startswith=GUEST.lower())
        return self.ladder.members.filter(player__in=players.values("pk"))

    @cached_property
    def few(self) -> list[int] | None:
        """The matching members' ids, unless there are many."""
        found = list(self.members.values_list("pk", flat=True)[: FEW_MATCHES + 1])
        return found if len(found) <= FEW_MATCHES else None

    def _matching(self, column: str) -> Q:
        folded = names.fold(self.text)
        if self.inside:
            return Q(**{f"{column}__contains": folded})
        if connection.vendor == "sqlite":  # Its LIKE ignores case, and so can't use the index.
            return Q(**{f"{column}__range": (folded, folded + chr(sys.maxunicode))})
        return Q(**{f"{column}__startswith": folded})

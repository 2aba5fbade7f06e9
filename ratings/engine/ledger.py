"""What each result, month and season did to each player, from earlier results only."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic

import numpy as np

from .archive import EPOCH, Archive, Floats, Key
from .seasons import season_reset
from .settings import Settings


@dataclass(frozen=True)
class Ledger(Generic[Key]):
    """The first pass, in which everyone is rated normally. Whatever a player's debut rating and these lines
    leave of their final rating is recalibration.

    `before`, `after` and `stored` hold rating, RD and volatility for each entry, in the archive's order:
    `archive.rows` gives the entries' positions in the input. On a monthly ladder `before` is the month's
    start, `after` the result rated alone, and `stored` the month so far; otherwise the last two are equal.
    """

    archive: Archive[Key]
    settings: Settings
    as_of: date
    before: Floats
    after: Floats
    stored: Floats

    def month_balances(self) -> Iterator[tuple[Key, date, float]]:
        """Player, date of their last result in a month, and what the month gave beyond its results' lines."""
        if not self.settings.monthly:
            return
        order, player, day, last = self._runs("M8[M]")
        alone = np.diff(np.cumsum((self.after[:, 0] - self.before[:, 0])[order])[last], prepend=0)
        balance = (self.stored[:, 0] - self.before[:, 0])[order[last]] - alone
        several = np.diff(last, prepend=-1) > 1
        for entry, points in zip(last[several].tolist(), balance[several].tolist(), strict=True):
            yield self.archive.players[player[entry]], date.fromordinal(day[entry]), points

    def season_resets(self) -> Iterator[tuple[Key, date, float]]:
        """Player, a 1 January, and the points that its reset gave or took."""
        if not self.settings.season_reset:
            return
        order, player, day, last = self._runs("M8[Y]")
        for entry in last.tolist():
            plays_again = entry + 1 < len(order) and player[entry + 1] == player[entry]
            until = date.fromordinal(day[entry + 1]) if plays_again else self.as_of
            rating, rd, _ = self.stored[order[entry]].tolist()
            for year in range(date.fromordinal(day[entry]).year + 1, until.year + 1):
                reset, rd = season_reset(self.settings, rating, rd)
                yield self.archive.players[player[entry]], date(year, 1, 1), reset - rating
                rating = reset

    def _runs(self, unit: str) -> tuple[Any, Any, Any, Any]:
        """The entries sorted by player, with player and day, and each player's last in each month or year."""
        order = np.argsort(self.archive.columns.player, kind="stable")
        player, day = self.archive.columns.player[order], self.archive.entry_days()[order]
        period = (day - EPOCH.toordinal()).astype("M8[D]").astype(unit)
        last = np.ones(len(order), bool)
        last[:-1] = (player[1:] != player[:-1]) | (period[1:] != period[:-1])
        return order, player, day, np.flatnonzero(last)

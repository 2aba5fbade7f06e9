"""The states that a live ladder would have held just before each result of its history.

Whenever somebody is calibrated, retires or returns, a live ladder rates its past again. Here that second pass
resumes from a mark before that player's debut, since nothing earlier can differ.
"""

from typing import Any, Generic

import numpy as np

from .archive import Archive, Key
from .history import state_of
from .live import State, apply_result, newcomer
from .passes import Pass
from .results import Change, Side
from .settings import Settings

Outcomes = dict[Key, tuple[State, State, Change]]
MARKS = 32
# How many results may be rated again, in all. At worst the need grows with the square of a history's length,
# so past this the recalibrations are spaced out. That moves points between ledger lines, never a standing.
ALLOWANCE, ALLOWANCE_PER_RESULT = 200_000_000, 200


class Hindsight(Generic[Key]):
    """Call `play` with each of `positions`, which rise."""

    def __init__(self, archive: Archive[Key], settings: Settings, positions: list[int]) -> None:
        self.archive, self.settings = archive, settings
        self.stride = len(archive) // MARKS + 1
        self.debuts, turns, reach = _turning_points(archive, settings)
        self.turns = self._affordable(turns, reach, positions)
        gaps = np.count_nonzero(np.diff(positions) > 1)
        work = len(archive.rows) * (2 + len(self.turns) + int(gaps))
        self.first, self.second = Pass(archive, settings, work), Pass(archive, settings, work)
        self.first.keep_priors()
        self.marks = [(self.second.careers.copy(), self.second.sheets.pool.copy())]
        self.states: dict[int, State] = {}
        self.done = -1

    def play(self, position: int) -> Outcomes[Key]:
        """Each player's state before and after the result, and the change that would have been shown."""
        if position != self.done or position in self.turns:
            if self.settings.recalibration and position in self.turns:
                self._recalibrate(position)
            self._advance(position)
            self.states.clear()
        c, self.done = self.archive.columns, position + 1
        first, end = c.first_side[position : position + 2].tolist()
        bounds, places = c.first_entry[first : end + 1].tolist(), c.place[first:end].tolist()
        teams = [c.player[bounds[side] : bounds[side + 1]].tolist() for side in range(end - first)]
        sides = [Side(list(map(self._state, team)), place) for team, place in zip(teams, places, strict=True)]
        played = apply_result(sides, self.archive.day(position), int(c.length[position]), self.settings)
        outcomes: Outcomes[Key] = {}
        for team, side, results in zip(teams, sides, played, strict=True):
            for player, before, (after, change) in zip(team, side.players, results, strict=True):
                self.states[player] = after
                outcomes[self.archive.players[player]] = before, after, change
        return outcomes

    def _state(self, player: int) -> State:
        if player in self.states:
            return self.states[player]
        return state_of(self.second.careers[player].item(), self.settings) or newcomer(self.settings)

    def _affordable(self, turns: Any, reach: Any, positions: list[int]) -> set[int]:
        """Each turning point takes effect at the next wanted position. Too many are thinned evenly."""
        slots = np.searchsorted(positions, turns)
        wanted = slots < len(positions)
        due, slot = np.unique(np.array(positions)[slots[wanted]], return_inverse=True)
        back = due.copy()
        np.minimum.at(back, slot, reach[wanted])
        costs = due - back + self.stride + len(self.archive.players)
        allowance = ALLOWANCE + ALLOWANCE_PER_RESULT * len(self.archive)
        if costs.sum() <= allowance:
            return set(due.tolist())
        # Merged turning points reach further back, at most to the start.
        every = (due.sum() + len(due) * len(self.archive.players)) // allowance + 1
        return set(due[::-every].tolist())

    def _recalibrate(self, position: int) -> None:
        self.first.advance(position)
        start = self.first.opening(self.archive.columns.day[position])
        changed = np.flatnonzero(start["held_for"] != self.marks[0][0]["held_for"])
        if len(changed):
            mark = min(len(self.marks) - 1, int(self.debuts[changed].min()) // self.stride)
            del self.marks[mark + 1 :]
            self.marks[0][0][changed] = start[changed]
            careers, pool = self.marks[mark]
            self.second.careers = careers.copy()
            self.second.sheets.pool[:], self.second.done = pool, mark * self.stride
            waiting = self.debuts >= self.second.done
            self.second.careers[waiting] = start[waiting]

    def _advance(self, position: int) -> None:
        while (stop := len(self.marks) * self.stride) <= position:
            self.second.advance(stop)
            self.marks.append((self.second.careers.copy(), self.second.sheets.pool.copy()))
        self.second.advance(position)


def _turning_points(archive: Archive[Any], settings: Settings) -> tuple[Any, Any, Any]:
    """Each player's debut, then the positions before which a live ladder is rated again, and how far back."""
    c = archive.columns
    order = np.argsort(c.player, kind="stable")
    position = np.repeat(np.arange(len(archive)), np.diff(c.first_entry[c.first_side]))[order]
    player = c.player[order]
    starts = np.searchsorted(player, np.arange(len(archive.players)))
    debuts, game = np.append(position, len(archive))[starts], np.arange(1, len(order) + 1) - starts[player]
    following = np.append(np.where(player[1:] == player[:-1], position[1:], len(archive)), len(archive))
    retirement = np.searchsorted(c.day, c.day[position] + settings.retirement_days, "right")
    retires = (game < settings.calibration_games) & (retirement <= following) & settings.recalibration
    graduates = (game == settings.calibration_games) & settings.recalibration
    joins = (game == 1) & settings.newcomers_follow_pool
    turns = position[graduates] + 1, retirement[retires], following[retires] + 1, position[joins] + 1
    reach = *(debuts[player[who]] for who in (graduates, retires, retires)), position[joins]
    return debuts, np.concatenate(turns), np.concatenate(reach)

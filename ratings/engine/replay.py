"""Plays results that were entered late as a live ladder would have, recalibrating along the way."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Generic, NamedTuple

from .archive import Archive, Key
from .history import state_of
from .live import State, Turn, apply_result, newcomer, turn_of
from .passes import Pass
from .results import Change, Side
from .settings import Settings

# One graduation nudges half of a small pool, so adjustments gather until they are worth a line.
WORTH_A_LINE = 0.5
# How many results may be rated again. Each recalibration rates all before it, so in a long history some wait
# for a later one. That moves points between ledger lines, never a standing.
ALLOWANCE, ALLOWANCE_PER_RESULT = 20_000_000, 100


class Played(NamedTuple):
    """What one result did to one player.

    `earlier` is what recalibration had given them since their last result, and `caused` what it gave them
    because of this one. Either is 0 until it is worth a line.
    """

    earlier: float
    before: State
    after: State
    change: Change
    turn: Turn | None
    caused: float


def replay(
    archive: Archive[Key], settings: Settings, positions: Sequence[int]
) -> Iterator[dict[Key, Played]]:
    """What each of the results at these rising positions did to its players."""
    ladder = _LiveLadder(archive, settings, len(positions))
    for position in positions:
        yield ladder.play(position)


class _LiveLadder(Generic[Key]):
    """`states` holds what is newer than the second pass, and `told` where each ledger has got to."""

    def __init__(self, archive: Archive[Key], settings: Settings, plays: int) -> None:
        self.archive, self.settings = archive, settings
        work = len(archive.rows) * (2 + plays // 10)
        self.first, self.second = Pass(archive, settings, work), Pass(archive, settings, work)
        self.first.keep_priors()
        self.opening = self.second.careers.copy()
        self.states: dict[int, State] = {}
        self.told: dict[int, float] = {}
        self.done, self.day, self.spent = 0, date.min, 0

    def play(self, position: int) -> dict[Key, Played]:
        result = self.archive.numbered(position)
        if position != self.done or result.day != self.day:
            self._catch_up(position, result.day)
        if position != self.done:
            # The results in between have their lines, and so have the recalibrations among them.
            self.opening, self.told = self.second.careers.copy(), {}
        self.done, self.day = position + 1, result.day

        players = [player for side in result.sides for player in side.players]
        earlier, befores = list(map(self._untold, players)), list(map(self._state, players))
        sides = [Side(list(map(self._state, side.players)), side.place) for side in result.sides]
        outcomes = [
            each for side in apply_result(sides, self.day, result.length, self.settings) for each in side
        ]
        for player, before, (after, _) in zip(players, befores, outcomes, strict=True):
            self.states[player] = after
            self.told[player] += after.rating.rating - before.rating.rating
        turns = [turn_of(before, self.day, self.settings) for before in befores]
        if any(turns):
            self._catch_up(self.done, self.day)
        return {
            self.archive.players[player]: Played(
                earlier[seat], befores[seat], *outcomes[seat], turns[seat], self._untold(player)
            )
            for seat, player in enumerate(players)
        }

    def _catch_up(self, position: int, day: date) -> None:
        """Brings the second pass up to here, from the start if other players are calibrated by now."""
        if self.settings.recalibration and self.spent <= ALLOWANCE + ALLOWANCE_PER_RESULT * position:
            self.first.advance(position)
            if (self.second.careers["held_for"] != self.first.calibrated_at(day.toordinal())).any():
                self.second, self.spent = self.first.second(day.toordinal()), self.spent + position
        self.second.advance(position)
        self.states.clear()

    def _state(self, player: int) -> State:
        if player not in self.states:
            stored = state_of(self.second.careers[player].item(), self.settings)
            self.states[player] = stored or newcomer(self.settings)
        return self.states[player]

    def _untold(self, player: int) -> float:
        if player not in self.told:
            opening = state_of(self.opening[player].item(), self.settings) or newcomer(self.settings)
            self.told[player] = opening.rating.rating
        untold = self._state(player).rating.rating - self.told[player]
        if abs(untold) < WORTH_A_LINE:
            return 0.0
        self.told[player] += untold
        return untold

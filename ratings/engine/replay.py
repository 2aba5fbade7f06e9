"""Plays results that were entered late as a live ladder would have, recalibrating along the way."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Generic, NamedTuple

from .archive import Archive, Key
from .history import state_of
from .live import State, Turn, apply_result, newcomer, turn_of
from .recalibration import RatingPass
from .results import Change, Side
from .settings import Settings

# One graduation nudges half of a small pool, so adjustments gather until they are worth a line.
WORTH_A_LINE = 0.5
# How many results may be rated again. Each recalibration rates all before it, so in a long history some wait
# for a later one. That moves points between ledger lines, never a standing.
BUDGET, BUDGET_PER_RESULT = 20_000_000, 100
# How many copies of the second pass are kept, spread over the history, for a recalibration to resume from.
CHECKPOINTS = 32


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
    caused: float = 0.0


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
        work = len(archive.rows) * (2 + plays // 30)
        self.first, self.second = RatingPass(archive, settings, work), RatingPass(archive, settings, work)
        self.first.keep_priors()
        self.opening, self.checkpoints = self.second.careers.copy(), [self.second.copy()]
        self.states: dict[int, State] = {}
        self.told: dict[int, float] = {}
        self.done = self.spent = self.next_retirement = 0

    def play(self, position: int) -> dict[Key, Played]:
        result = self.archive.numbered(position)
        day, players = result.day, [player for side in result.sides for player in side.players]
        if position != self.done or day.toordinal() >= self.next_retirement:
            self._catch_up(position, day.toordinal())
        if position != self.done:
            # The results in between have their lines, and so have the recalibrations among them.
            self.opening, self.told = self.second.careers.copy(), {}
        self.done = position + 1

        earlier = [self._untold(player) for player in players]
        sides = [Side([self.states[player] for player in side.players], side.place) for side in result.sides]
        outcomes = chain.from_iterable(apply_result(sides, day, result.length, self.settings))
        played = {}
        for player, untold, (after, change) in zip(players, earlier, outcomes, strict=True):
            before, self.states[player] = self.states[player], after
            self.told[player] += after.rating.rating - before.rating.rating
            played[player] = Played(untold, before, after, change, turn_of(before, day, self.settings))
        if any(each.turn for each in played.values()):
            self._catch_up(self.done, day.toordinal())
            played = {player: each._replace(caused=self._untold(player)) for player, each in played.items()}
        return {self.archive.players[player]: each for player, each in played.items()}

    def _catch_up(self, position: int, day: int) -> None:
        """Brings the second pass up to here, after going back if other players are calibrated by now."""
        self.first.advance(position)
        held_for, careers = self.first.calibrated_at(day), self.first.careers
        affordable = self.spent <= BUDGET + BUDGET_PER_RESULT * position
        changed = held_for != self.second.careers["held_for"]
        if self.settings.recalibration and affordable and changed.any():
            self._go_back(changed, day)
            self.spent += position
        while (stop := self.checkpoints[-1].done + len(self.archive) // CHECKPOINTS + 1) <= position:
            self.second.advance(stop)
            self.checkpoints.append(self.second.copy())
        self.second.advance(position)
        self.states.clear()
        idlest = careers["day"][(held_for == 0) & (careers["games"] > 0)].min(initial=day)
        self.next_retirement = idlest + self.settings.retirement_days + 1

    def _go_back(self, changed: Any, day: int) -> None:
        """To a checkpoint before these players' debuts, since nothing earlier can differ."""
        while self.checkpoints[-1].careers["games"][changed].any():
            self.checkpoints.pop()
        self.second = self.checkpoints[-1].copy()
        waiting = self.second.careers["games"] == 0
        self.second.careers[waiting] = self.first.opening(day)[waiting]

    def _untold(self, player: int) -> float:
        """What recalibration has added since the player's last line. It also fetches their state."""
        if player not in self.states:
            self.states[player] = self._state_in(self.second.careers, player)
        if player not in self.told:
            self.told[player] = self._state_in(self.opening, player).rating.rating
        untold = self.states[player].rating.rating - self.told[player]
        if abs(untold) < WORTH_A_LINE:
            return 0.0
        self.told[player] += untold
        return untold

    def _state_in(self, careers: Any, player: int) -> State:
        return state_of(careers[player].item(), self.settings) or newcomer(self.settings)

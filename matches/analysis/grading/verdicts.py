"""What analysis finds about each turn. Reading it needs no engine.

A loss is equity given away, where winning the cube's present value is 1.
"""

from typing import Literal

import msgspec

from matches.backgammon import Step
from matches.backgammon.history import Act

ERROR, BLUNDER = 0.02, 0.08
"""eXtreme Gammon's thresholds, which players know."""
POINTLESS = 0.001
"""Choices this close together make no decision."""
OBVIOUS = 0.2
"""Nor does a cube on which doubling is wrong by more than this."""
HOPELESS = -0.9
SHOWN = 5
"""How many plays are listed beside the one that was made."""
CUBE_WORDS = {Act.ROLL: "No double", Act.DOUBLE: "Double", Act.TAKE: "Take", Act.PASS: "Pass"}


def severity(loss: float) -> Literal["", "error", "blunder"]:
    return "blunder" if loss >= BLUNDER else "error" if loss >= ERROR else ""


class Option(msgspec.Struct, frozen=True, array_like=True):
    steps: tuple[Step, ...]
    loss: float
    depth: int


class Verdict(msgspec.Struct, frozen=True, omit_defaults=True):
    chance: float
    """Side 0's chance after the turn of winning the match or, for money, the game."""
    worth: float
    """What side 0 can expect in the end: the same chance or, for money, its lead in points."""
    luck: float = 0
    """What a roll added to the roller's worth, beyond an average roll."""
    loss: float | None = None
    """None where there was no decision to make."""
    options: tuple[Option, ...] = ()
    """Best first. A blunder has every legal play, so that another try can be judged."""
    cube: tuple[float, float] | None = None
    """The doubler's equities with no double and with a double that is taken. A pass is worth 1."""

    @property
    def severity(self) -> str:
        return severity(self.loss or 0)


def cube_losses(act: Act, no_double: float, take: float) -> dict[Act, float]:
    """What each choice costs, in the decision of which this act was one."""
    if act in (Act.TAKE, Act.PASS):
        return {Act.TAKE: max(0, take - 1), Act.PASS: max(0, 1 - take)}
    gain = min(take, 1) - no_double
    return {Act.ROLL: max(0, gain), Act.DOUBLE: max(0, -gain)}


def cube_loss(act: Act, no_double: float, take: float) -> float | None:
    """None if the choice was right, and too plain to count as a decision."""
    loss = cube_losses(act, no_double, take)[act]
    if act in (Act.TAKE, Act.PASS):
        plain = abs(take - 1) < POINTLESS
    else:
        plain = (
            abs(no_double - take) < POINTLESS
            or no_double - min(take, 1) > OBVIOUS
            or max(no_double, take) < HOPELESS
        )
    return None if plain and loss < POINTLESS else loss

from dataclasses import dataclass

from matches.backgammon.board import Side

# Only a money game can get here. GNU Backgammon reads no higher cube.
MAX_CUBE = 4096


@dataclass(frozen=True, slots=True)
class Cube:
    value: int = 1
    owner: Side | None = None

    def taken_by(self, side: Side) -> "Cube":
        return Cube(self.value * 2, side)

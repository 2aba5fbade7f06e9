"""What an organiser has said to an import's questions. An import keeps it as its `choices`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Answers:
    """`same` maps names in the file to the names that they stand for. `repeat` adds every row, `add_doubts`
    those that may be a stored result told differently, and `add_rows` some of those.
    """

    same: dict[str, str] = field(default_factory=dict)
    repeat: bool = False
    add_doubts: bool = False
    add_rows: Sequence[int] = ()
    skip_bad_rows: bool = False

    def count(self, preview: dict[str, Any]) -> int:
        """How many results would be added, given a preview that was made with these names."""
        ticked = sum(doubt["row"] in self.add_rows for doubt in preview.get("some_doubts", ()))
        doubts = preview.get("doubts", 0) if self.repeat or self.add_doubts else ticked
        return int(preview.get("new", 0) + doubts + preview.get("repeats", 0) * self.repeat)

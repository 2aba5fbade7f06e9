from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Level:
    number: int
    name: str
    description: str
    pr: float
    """The performance rating that the level is tuned to. Lower is stronger."""
    blur: float = 0
    """How far off its judgement of a play typically is, in equity. A level without any searches ahead."""


LEVELS = {
    level.number: level
    for level in (
        Level(1, "Beginner", "Knows the rules, hates leaving a blot and doubles late.", 25, blur=0.18),
        Level(2, "Casual", "Makes the obvious plays, but plays safe too often.", 15, blur=0.105),
        Level(3, "Club player", "Solid, with a few real mistakes in every game.", 8, blur=0.06),
        Level(4, "Expert", "Slips only when the choice is close.", 3, blur=0.022),
        Level(5, "World class", "Looks two rolls ahead and gives almost nothing away.", 0.6),
    )
}

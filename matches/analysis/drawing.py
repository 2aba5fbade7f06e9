"""The board at one stop, with plays drawn on it as arrows."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from matches.backgammon import Match, Side, Step
from matches.display.geometry import STACKS
from matches.display.pieces import draw_pieces, stacks_of

# Plays that share a step would otherwise hide each other.
_ASIDE = {"played": -0.8, "better": 0.8}


def draw_position(position: Match, near: Side, plays: Mapping[str, Iterable[Step]]) -> str:
    """`plays` may hold a "played" and a "better" one."""
    game = position.game
    if game.dice:
        # The marks of the play before would compete with the arrows.
        position = replace(position, game=replace(game, last_play=None))
    drawn = [draw_pieces(position, near)]
    for kind, steps in plays.items():
        aside = _ASIDE[kind] * (len(plays) > 1)
        for (x1, y1), (x2, y2) in _trips(position, near, steps):
            line = (
                f'x1="{x1 + aside:.1f}%" y1="{y1 + aside:.1f}%" x2="{x2 + aside:.1f}%" y2="{y2 + aside:.1f}%"'
            )
            drawn.append(f'<line class="halo" {line}/><line class="arrow {kind}" {line}/>')
        drawn.append(
            f'<marker id="tip-{kind}" class="{kind}" viewBox="-1 -1 12 12" refX="6" refY="5" markerWidth="4" '
            'markerHeight="4" orient="auto"><path d="M0 0L10 5 0 10z"/></marker>'
        )
    return "".join(drawn)


def _trips(position: Match, near: Side, steps: Iterable[Step]) -> Iterator[list[tuple[float, float]]]:
    """From the top checker of each source to where it lands."""
    board, stacks = position.game.board, stacks_of(position.game.turn, near)
    counts = [board.off, *board.mover]
    for source, target, _ in steps:
        counts[source] -= 1
        yield [_centre(stacks[point], max(0, counts[point])) for point in (source, target)]
        counts[target] += 1


def _centre(number: int, slot: int) -> tuple[float, float]:
    stack = STACKS[number]
    depth = stack.height / stack.room * (min(slot, stack.room - 1) + 0.5)
    return stack.x + stack.width / 2, stack.y + (stack.height - depth if stack.rises else depth)

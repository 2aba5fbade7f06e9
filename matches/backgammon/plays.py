"""What a roll allows: as many dice as possible must be played, and failing both, the higher."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from matches.backgammon.board import BAR, OFF, Board, Step
from matches.backgammon.errors import IllegalPlay, ImpossiblePosition

Dice: TypeAlias = tuple[int, int]
Stage: TypeAlias = tuple[Board, tuple[int, ...]]
"""A turn part-way through: the board, and the dice still to play."""


class Play(NamedTuple):
    steps: tuple[Step, ...]
    board: Board


class Option(NamedTuple):
    step: Step
    die: int
    stage: int


def legal_plays(board: Board, dice: Dice) -> list[Play]:
    """One play for each distinct result, still seen from the mover's side. Empty when nothing can move."""
    if len(dice) != 2 or not all(die in range(1, 7) for die in dice):
        raise ImpossiblePosition("A roll is two dice from 1 to 6.")
    endings = _explore(board.checked(), dice)[1]
    return [Play(steps, result) for result, steps in endings.items() if steps]


def legal_steps(board: Board, dice: Dice) -> list[list[Option]]:
    """The turn as a graph that can be walked without knowing the rules.

    Stage 0 is the start, every option leads on to a legal play, and a stage without options is one.
    """
    graph, endings = _explore(board, dice)
    numbers = {stage: number for number, stage in enumerate(graph)}
    options: list[list[Option]] = [[] for _ in graph]
    sound = set()
    for stage, moves in reversed(graph.items()):
        here = numbers[stage]
        options[here] = [
            Option(step, die, there) for step, die, to in moves if (there := numbers[to]) in sound
        ]
        if options[here] or (not moves and stage[0] in endings):
            sound.add(here)
    return options


def check_play(board: Board, dice: Dice, moves: Sequence[tuple[int, int]]) -> Play:
    """The play made by these (source, target) pairs, one for each die used, or `IllegalPlay`."""
    stages = {_first_stage(board, dice)}
    steps: list[Step] = []
    result = board
    for move in moves:
        # A checker can come off with either die, so more than one stage may fit.
        fits = [(step, to) for stage in stages for step, _, to in _moves(stage, move)]
        if not fits:
            raise IllegalPlay(_why_not(result, *move))
        steps.append(fits[0][0])
        result = fits[0][1][0]
        stages = {to for _, to in fits}
    if all(unplayed for _, unplayed in stages):
        endings = _explore(board, dice)[1]
        if result not in endings:
            short = len(steps) < len(next(iter(endings.values())))
            raise IllegalPlay(
                "You must play as much of the roll as you can."
                if short
                else "When only one die can be played, it must be the higher."
            )
    return Play(tuple(steps), result)


def _first_stage(board: Board, dice: Dice) -> Stage:
    return board, (dice[0],) * 4 if dice[0] == dice[1] else (max(dice), min(dice))


def _moves(stage: Stage, only: tuple[int, int] | None = None) -> Iterator[tuple[Step, int, Stage]]:
    board, unplayed = stage
    for die in dict.fromkeys(unplayed):
        rest = unplayed[1:] if die == unplayed[0] else unplayed[:1]
        for step in board.steps(die):
            if only is None or step[:2] == only:
                yield step, die, (board.after(step), rest)


def _explore(
    board: Board, dice: Dice
) -> tuple[dict[Stage, list[tuple[Step, int, Stage]]], dict[Board, tuple[Step, ...]]]:
    """Every stage that can be reached, shallowest first, and the boards on which the turn may end."""
    graph = {}
    level: dict[Stage, tuple[Step, ...]] = {_first_stage(board, dice): ()}
    while True:
        deeper: dict[Stage, tuple[Step, ...]] = {}
        for stage, path in level.items():
            graph[stage] = moves = list(_moves(stage))
            for step, _, to in moves:
                if to not in deeper:
                    deeper[to] = (*path, step)
        if not deeper:
            break
        level = deeper
    lowest_left = min(unplayed for _, unplayed in level)
    return graph, {result: path for (result, unplayed), path in level.items() if unplayed == lowest_left}


def _why_not(board: Board, source: int, target: int) -> str:
    if board.mover[BAR - 1] and source != BAR:
        return "You must enter from the bar first."
    if not (OFF < source <= BAR and board.mover[source - 1]):
        return f"You have no checker on {'the bar' if source == BAR else f'point {source}'}."
    if target == OFF:
        return f"You can't bear off from point {source} with this roll."
    if OFF < target < BAR and board.opponent[24 - target] > 1:
        return f"Point {target} is blocked."
    return f"No die moves a checker from {source} to {target}."

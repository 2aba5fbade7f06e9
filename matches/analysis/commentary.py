"""What is said about one stop: the choices there were, and what each would have cost."""

from functools import reduce
from typing import Any, NamedTuple

from matches.analysis.drawing import draw_position
from matches.analysis.grading.verdicts import CUBE_WORDS, SHOWN, cube_losses, severity
from matches.analysis.replays import Replay
from matches.analysis.stops import Stop
from matches.backgammon import Board, Side, Step, notation, other
from matches.backgammon.history import Act
from matches.backgammon.identifiers import gnubg_id, xgid
from matches.display.geometry import STACKS

_FAR_NUMBERING = [stack._replace(number=25 - stack.number) for stack in STACKS]


class Choice(NamedTuple):
    text: str
    loss: float
    played: bool
    steps: tuple[Step, ...] = ()

    @property
    def severity(self) -> str:
        return severity(self.loss)


def choices_at(stop: Stop) -> list[Choice]:
    """Best first."""
    turn, verdict = stop.turn, stop.verdict
    if not (turn and verdict):
        return []
    if verdict.cube:
        losses = sorted(cube_losses(turn.act, *verdict.cube).items(), key=lambda pair: pair[1])
        return [Choice(CUBE_WORDS[act], loss, act is turn.act) for act, loss in losses]
    made = turn.after.game.seen_by(turn.side)
    return [
        Choice(stop.text if played else notation(it.steps), it.loss, played, it.steps)
        for it in verdict.options
        for played in [reduce(Board.after, it.steps, turn.before.game.board) == made]
    ]


def position_page(replay: Replay, stop: Stop, near: Side, tried: Choice | None = None) -> dict[str, Any]:
    """For analysis/position.html. The play that was made is drawn, or else the one `tried` in its place."""
    choices = choices_at(stop)
    plays = {"played": stop.turn.steps} if stop.turn and stop.turn.act is Act.PLAY else {}
    shown = tried or next((choice for choice in choices if choice.played), None)
    if shown and shown.steps:
        plays = {"played" if shown.loss else "better": shown.steps}
        plays |= {"better": choices[0].steps} if shown.severity else {}
    return board_page(replay, stop, near) | {
        "pieces": draw_position(stop.position, near, plays),
        "plays": plays,
        "choices": [it for n, it in enumerate(choices) if n < SHOWN or it.played or it == tried],
        "tried": tried,
        "xgid": xgid(stop.position),
        "gnubg_id": gnubg_id(stop.position),
    }


def board_page(replay: Replay, stop: Stop, near: Side) -> dict[str, Any]:
    """For analysis/diagram.html, which also needs the `pieces`."""
    position, names = stop.position, replay.history.names
    sides = [
        {"number": n, "name": names[n], "score": position.score[n], "pips": position.game.seen_by(n).pips}
        for n in (other(near), near)
    ]
    who = "" if stop.side is None else names[stop.side]
    # A play is written in its maker's numbering, so the board shows that one.
    stacks = _FAR_NUMBERING if position.game.dice and position.game.turn != near else STACKS
    return {"replay": replay, "stop": stop, "near": near, "sides": sides, "who": who, "stacks": stacks}

"""Trying a blunder again. The analysis holds every choice, so judging the new one needs no engine."""

from contextlib import suppress
from functools import reduce

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from msgspec import DecodeError, json

from accounts.forms import PreferencesForm
from matches.analysis.commentary import Choice, board_page, choices_at, position_page
from matches.analysis.drawing import draw_position
from matches.analysis.replays import Replay
from matches.analysis.stops import Stop
from matches.backgammon import Board, IllegalPlay, check_play
from matches.display.frames import turn_to_draft
from matches.fairness.events import Moves


@require_safe
def retry(request: HttpRequest, kind: str, id: str, number: int) -> HttpResponse:
    replay = Replay.or_404(request, kind, id)
    stop = replay.stop_or_404(number)
    blunders = replay.blunders(stop.side)
    if stop not in blunders or stop.side is None:
        raise Http404("That was no blunder.")
    place, game = blunders.index(stop), stop.position.game
    page: dict[str, object] = {
        "place": place + 1,
        "count": len(blunders),
        "following": blunders[place + 1] if place + 1 < len(blunders) else None,
        "preferences": PreferencesForm.of(request),
    }
    try:
        if "answer" in request.GET:
            page |= position_page(replay, stop, stop.side, _judge(stop, request.GET["answer"]))
            return render(request, "analysis/retry.html", page)
    except IllegalPlay as refusal:
        page["refusal"] = refusal
    page |= board_page(replay, stop, stop.side) | {
        "pieces": draw_position(stop.position, stop.side, {}),
        "turn": turn_to_draft(game, stop.side) if game.dice else None,
        # In the alphabet's order, which gives nothing away.
        "answers": [] if game.dice else sorted(choice.text for choice in choices_at(stop)),
    }
    return render(request, "analysis/retry.html", page, status=400 if "refusal" in page else 200)


def _judge(stop: Stop, answer: str) -> Choice:
    game, choices = stop.position.game, choices_at(stop)
    with suppress(DecodeError, StopIteration):
        if not game.dice:
            return next(choice for choice in choices if choice.text == answer)
        board = check_play(game.board, game.dice, json.decode(answer, type=Moves)).board
        return next(choice for choice in choices if reduce(Board.after, choice.steps, game.board) == board)
    raise IllegalPlay("That isn't one of the choices here.")

from math import ceil
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from ratings.bands import Scale
from ratings.board import Board
from ratings.models.standing import LISTED_GAMES
from ratings.views import ladder_or_404

PAGE = 50


class Filters(forms.Form):
    """Whatever is missing or makes no sense in the address keeps its default."""

    q = forms.CharField(required=False, max_length=100)
    minGames = forms.IntegerField(min_value=0, max_value=10**6)
    page = forms.IntegerField(min_value=1, max_value=10**6)


@require_safe
@vary_on_headers("HX-Request")
def leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    ladder, form = ladder_or_404(slug), Filters(request.GET)
    form.is_valid()
    text, page = form.cleaned_data.get("q", ""), form.cleaned_data.get("page", 1)
    board = Board(ladder, min_games=max(1, form.cleaned_data.get("minGames", LISTED_GAMES)))
    context = _found(board, text, page) if text else _listed(board, page)
    scale = Scale.around(standing.shown for _, standing in context["rows"])
    choices = sorted({1, LISTED_GAMES, board.min_games})
    context |= {"ladder": ladder, "board": board, "q": text, "scale": scale, "choices": choices}
    partial = request.headers.get("HX-Target") == "standings"
    return render(request, f"ratings/{'_standings' if partial else 'leaderboard'}.html", context)


def _listed(board: Board, page: int) -> dict[str, Any]:
    size = board.size
    pages = max(1, ceil(size / PAGE))
    page = min(page, pages)
    offset = (page - 1) * PAGE
    rows = list(enumerate(board.rows(offset, PAGE), offset + 1))
    return {
        "rows": rows,
        "page": page,
        "pages": pages,
        "more": page < pages,
        "unlisted": board.everyone - size,
    }


def _found(board: Board, text: str, page: int) -> dict[str, Any]:
    found = board.search(text, (page - 1) * PAGE, PAGE + 1)
    ranks = board.ranks(found[:PAGE])
    return {
        "rows": [(ranks.get(each.pk), each) for each in found[:PAGE]],
        "page": page,
        "more": len(found) > PAGE,
    }

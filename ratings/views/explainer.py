"""How ratings are calculated, with the ladder's own settings."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from core.http import HtmxRequest
from ratings.engine import PROVISIONAL_RD
from ratings.models.standing import LISTED_GAMES
from ratings.views import ladder_or_404
from ratings.views.calculator import Calculator
from ratings.views.lessons import Lessons

PARTS = {"lineup": "explainer/calculator", "calculated": "explainer/outcome"}


@require_safe
@vary_on_headers("HX-Request")
def explainer(request: HtmxRequest, slug: str) -> HttpResponse:
    ladder = ladder_or_404(slug)
    lessons = Lessons(ladder.settings)
    context = {
        "ladder": ladder,
        "settings": ladder.settings,
        "lessons": lessons,
        "calculator": Calculator(request.GET, lessons),
        "provisional_rd": PROVISIONAL_RD,
        "listed_games": LISTED_GAMES,
    }
    page = PARTS.get(request.htmx.target or "", "explainer")
    return render(request, f"ratings/{page}.html", context)

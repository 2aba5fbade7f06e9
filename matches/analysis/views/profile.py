from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from core.http import HtmxRequest
from matches.analysis.graphs import skill_graph
from matches.analysis.skill import WINDOW, losses, performances, trend
from matches.backgammon import MONEY
from ratings.models import Player


@require_safe
@vary_on_headers("HX-Request")
def skill(request: HtmxRequest, pub: str) -> HttpResponse:
    player = get_object_or_404(Player, pub=pub.lower())
    played = performances(player)
    # A money game's result is in points, which can't be averaged with chances.
    forms = trend([did for length, did in played if length != MONEY])
    recent = [did for _, did in played[-WINDOW:]]
    page = {
        "player": player,
        "analysed": len(recent),
        "overall": losses(recent),
        "form": forms[-1] if forms else None,
        "graph": skill_graph(forms) if len(forms) > 1 else None,
        "span": len(forms),
        "window": WINDOW,
    }
    name = "skill" if request.htmx else "skill_page"
    return render(request, f"analysis/{name}.html", page)

"""How ratings are calculated. Every figure comes from the engine, with the ladder's own settings."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ratings import engine
from ratings.bands import Scale
from ratings.engine import Rating, Settings, Side, State
from ratings.models.ladder import today
from ratings.models.standing import LISTED_GAMES
from ratings.views import ladder_or_404

EXAMPLE_RD = 100
GAP = 200
STREAK = 5


@require_safe
def explainer(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = ladder_or_404(slug)
    context = {"ladder": ladder, "settings": ladder.settings, **_figures(ladder.settings)}
    return render(request, "ratings/explainer.html", context)


def _figures(settings: Settings) -> dict[str, Any]:
    def win(side: list[Rating], other: list[Rating], length: int = 1) -> engine.Change:
        return engine.rate_result([Side(side, 1), Side(other, 2)], length, settings)[0][0]

    newcomer = rising = engine.newcomer(settings).rating
    even = newcomer._replace(rd=max(settings.rd_floor, min(EXAMPLE_RD, settings.rd_ceiling)))
    strong, veteran = even._replace(rating=even.rating + GAP), even._replace(rd=settings.rd_floor)
    for _ in range(STREAK):
        rising = win([rising], [even]).after
    away = engine.rating_on(State(veteran, today()), today() + timedelta(days=364), settings)
    return {
        "even": even,
        "strong": strong,
        "upset": win([even], [strong]).points,
        "routine": win([strong], [even]).points,
        "lengths": [
            (length, engine.length_weight(settings, length), win([even], [even], length).points)
            for length in (1, 3, 7, 25)
        ],
        "portraits": [("Newcomer", newcomer), ("Five wins later", rising), ("Regular", veteran)],
        "scale": Scale.around([newcomer, rising, veteran]),
        "doubles": win([even, even], [even, even]).points,
        "solo": win([even], [even, even]).points,
        "pair": win([even, even], [even]).points,
        "veteran": veteran,
        "away": away,
        "provisional_rd": engine.PROVISIONAL_RD,
        "listed_games": LISTED_GAMES,
        "tiers": list(zip(engine.TIERS, [None, *engine.tier_cuts(settings)], strict=True)),
    }

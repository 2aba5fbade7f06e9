from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core.paging import uncounted_page
from moderation.models import Ruling, Sanction
from moderation.views.access import for_moderators
from ratings.models import Player


@for_moderators
@require_safe
def rulings(request: HttpRequest, moderator: Player) -> HttpResponse:
    rows = Ruling.objects.select_related("moderator", "player", "sanction").order_by("-pk")
    return render(request, "moderation/trail.html", uncounted_page(rows, request))


@for_moderators
@require_safe
def time_outs(request: HttpRequest, moderator: Player) -> HttpResponse:
    rows = Sanction.objects.filter(kind=Sanction.Kind.TIME_OUT).select_related("player").order_by("-pk")
    return render(request, "moderation/time_outs.html", uncounted_page(rows, request))

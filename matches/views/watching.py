from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.paging import counted_page
from matches.models import Match


def live_matches(request: HttpRequest) -> HttpResponse:
    page = counted_page(Match.objects.worth_watching(), request, 30)
    return render(request, "matches/watch.html", {"page": page})

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from matches.models import Match


def live_matches(request: HttpRequest) -> HttpResponse:
    page = Paginator(Match.objects.worth_watching(), 30).get_page(request.GET.get("page"))
    return render(request, "matches/watch.html", {"page": page})

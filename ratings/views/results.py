"""The match index."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ratings.index import latest_results
from ratings.views import ladder_or_404, number_in


@require_safe
def matches(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = ladder_or_404(slug)
    index = latest_results(ladder, before=number_in(request, "before"))
    return render(request, "ratings/matches.html", {"ladder": ladder, "index": index})

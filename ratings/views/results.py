"""A ladder's list of results, and what one result changed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from core.paging import number_in
from ratings.display.match_list import latest_results
from ratings.templatetags.rating_changes import result_changes
from ratings.views import ladder_or_404


@require_safe
def matches(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = ladder_or_404(slug)
    listed = latest_results(ladder, before=number_in(request, "before"))
    return render(request, "ratings/matches.html", {"ladder": ladder, "listed": listed})


@require_safe
def changes(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    result = get_object_or_404(ladder_or_404(slug).results, pk=pk)
    return render(request, "ratings/_changes.html", result_changes(result))

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """The type of every request that has passed django-htmx's middleware."""

    htmx: HtmxDetails


def wants_a_page(request: HttpRequest) -> bool:
    return "text/html" in request.headers.get("Accept", "")


def refuse(
    request: HttpRequest, reason: str, status: int = 403, heading: str = "That isn’t open to you"
) -> HttpResponse:
    """Says why a request wasn't taken: on a page to a browser, and in JSON to a script."""
    if wants_a_page(request):
        return render(request, "refused.html", {"heading": heading, "reason": reason}, status=status)
    return JsonResponse({"error": reason}, status=status)

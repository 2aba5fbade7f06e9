from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from matches.models import Pulse


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Pulse.objects.exists()
    except Error:
        return HttpResponse("The database can't be reached.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")

"""Saying why a request wasn't taken, whichever page it was for."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views import defaults


def refuse(request: HttpRequest, status: int, heading: str, reason: str) -> HttpResponse:
    if "text/html" in request.headers.get("Accept", ""):
        return render(request, "refused.html", {"heading": heading, "reason": reason}, status=status)
    return JsonResponse({"error": reason}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    match exception:
        case RequestDataTooBig():
            megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20
            reason = (
                f"A form can hold {megabytes:g} MB of typed or pasted text, and that was more. "
                "Where the page takes a file, save the text as one and choose that instead."
            )
        case TooManyFieldsSent() | TooManyFilesSent():
            reason = (
                f"A form can hold {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields and "
                f"{settings.DATA_UPLOAD_MAX_NUMBER_FILES} files, and that was more."
            )
        case _:
            return defaults.bad_request(request, exception)
    return refuse(request, 413, "That was too much at once", reason)

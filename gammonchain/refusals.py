"""Saying why a request was too large, whichever page it was for."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.views import defaults

from core.http import refuse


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
    return refuse(request, reason, 413, "That was too much at once")

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import is_valid_path
from django.utils.http import escape_leading_slashes

View = Callable[[HttpRequest], HttpResponse]


def drop_trailing_slash(get_response: View) -> View:
    """The reverse of Django's APPEND_SLASH, since this site's addresses end without one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        path = request.path_info
        if path.endswith("/") and not is_valid_path(path) and is_valid_path(path.rstrip("/")):
            address, mark, query = request.get_full_path().partition("?")
            return HttpResponsePermanentRedirect(
                escape_leading_slashes(address.rstrip("/")) + mark + query,
                preserve_request=request.method not in ("GET", "HEAD"),
            )
        return get_response(request)

    return middleware

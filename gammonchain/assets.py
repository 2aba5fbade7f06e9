"""Static files, sent from the event loop a piece at a time, so that a slow reader holds no page thread."""

from pathlib import Path

from django.conf import settings
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

# Their address changes with their contents.
_KEPT = "max-age=0" if settings.DEBUG else f"max-age={settings.YEAR}, public"
# A bound, because where case doesn't matter one file has endless names.
_MOST_SMALL = 0 if settings.DEBUG else 500


class Assets(StaticFiles):
    """Straight from the source folders, which spares hosts a collectstatic step."""

    def __init__(self) -> None:
        super().__init__(
            directory=settings.STATICFILES_DIRS[0],
            packages=[(app, "static") for app in ("django_htmx", "django.contrib.admin", "ninja")],
        )
        self._small: dict[str, Response] = {}
        """A file of one piece is kept, since reading it takes four trips to another thread."""

    def get_path(self, scope: Scope) -> str:
        return super().get_path({**scope, "root_path": settings.STATIC_URL.rstrip("/")})

    async def get_response(self, path: str, scope: Scope) -> Response:
        if scope["method"] == "GET" and (kept := self._small.get(path)):
            return kept
        try:
            response = await super().get_response(path, scope)
        except HTTPException as refusal:
            return PlainTextResponse(refusal.detail, refusal.status_code, refusal.headers)
        response.headers.update({"Cache-Control": _KEPT, "X-Content-Type-Options": "nosniff"})
        if isinstance(response, FileResponse) and _is_small(response) and len(self._small) < _MOST_SMALL:
            self._small[path] = Response(Path(response.path).read_bytes(), headers=response.headers)
        return response


def _is_small(response: FileResponse) -> bool:
    return int(response.headers["Content-Length"]) <= response.chunk_size

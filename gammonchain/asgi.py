"""The whole site: sockets, and pages through WSGI, which is several times quicker for sync views."""

import gc
import os
import sys

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from starlette.routing import Router, WebSocketRoute
from starlette.types import Receive, Scope, Send

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gammonchain.settings")
_pages = WSGIMiddleware(get_wsgi_application(), workers=6)  # type: ignore[arg-type]

from gammonchain.bodies import with_whole_body  # noqa: E402
from gammonchain.chores import running_chores  # noqa: E402
from matches.live.sockets import Socket  # noqa: E402
from matches.live.table_socket import TableSocket  # noqa: E402

_sockets = Router(
    [WebSocketRoute("/ws", Socket.serve), WebSocketRoute("/ws/match/{match_id}", TableSocket.serve)],
    redirect_slashes=False,
    lifespan=running_chores,
)

# Everything made so far lives for good, and a full collection would stall every socket to look through it.
gc.freeze()
gc.set_threshold(20_000, 20, 100)
# An action needs the interpreter several times, and by default waits 5 ms for a page to yield it each time.
sys.setswitchinterval(0.001)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await with_whole_body(_pages, scope, receive, send)  # type: ignore[arg-type]
    else:
        await _sockets(scope, receive, send)

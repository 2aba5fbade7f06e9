"""How the site uses PostgreSQL, so that a host which freezes or vanishes holds no other up for long."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import psycopg
from django.db import connections

# A frozen host's transaction is ended sooner than the others give up waiting for its locks.
_WAITS = "SET idle_in_transaction_session_timeout = '4s'; SET lock_timeout = '8s'"
_NO_WAITS = "SET idle_in_transaction_session_timeout = 0; SET lock_timeout = 0"
# Each end drops the other after about 10 s of silence. The system's default is over two hours.
_OUR_KEEPALIVES = {"keepalives_idle": 4, "keepalives_interval": 2, "keepalives_count": 3}
_ITS_KEEPALIVES = "; ".join(f"SET tcp_{name} = {value}" for name, value in _OUR_KEEPALIVES.items())
_SILENCE_MS = 10_000


class Connection(psycopg.Connection[Any]):
    """Sets its limits once it is open, because poolers refuse them among the options for connecting."""

    @classmethod
    def connect(cls, *arguments: Any, **options: Any) -> Self:
        connection = super().connect(*arguments, **options)
        connection.execute(f"{_WAITS}; {_ITS_KEEPALIVES}; SET tcp_user_timeout = {_SILENCE_MS}")
        return connection


def prepare(database: dict[str, Any]) -> None:
    database["CONN_HEALTH_CHECKS"] = True
    # The pool doubles its wait between attempts. Giving up early starts it afresh.
    pool = {"min_size": 2, "max_size": 16, "timeout": 5, "reconnect_timeout": 3}
    database["OPTIONS"] = {
        **_OUR_KEEPALIVES,
        "tcp_user_timeout": _SILENCE_MS,
        "connect_timeout": 10,
        **database.get("OPTIONS", {}),
        "pool": pool | {"connection_class": Connection},
    }


@contextmanager
def unhurried(*aliases: str) -> Iterator[None]:
    """For migrating and copying a site, whose transactions rightly pause and wait."""
    hurried = [connections[alias] for alias in aliases if connections[alias].vendor == "postgresql"]
    for connection in hurried:
        connection.cursor().execute(_NO_WAITS)
    yield
    # Not after a failure, which ends the command, and may have taken the connection with it.
    for connection in hurried:
        connection.cursor().execute(_WAITS)

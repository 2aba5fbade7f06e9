"""What has to be true before a server starts."""

import resource
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import psycopg
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

from core.fanout import listener_options


@contextmanager
def only_server(otherwise: str) -> Iterator[None]:
    """On SQLite, be the one process that runs the site. The system drops the lock if this process dies."""
    if connection.vendor != "sqlite":
        yield
        return
    try:
        # A restart may overlap the old server's last second.
        lock = FileLock(f"{connection.settings_dict['NAME']}.lock").acquire(timeout=3)
    except Timeout:
        raise CommandError(otherwise) from None
    with lock:
        yield


def check_set_up(workers: int) -> None:
    if connection.vendor == "sqlite" and workers > 1:
        raise CommandError(
            "On SQLite, workers would miss each other's moves. Set DATABASE_URL to a PostgreSQL."
        )
    if connection.vendor == "postgresql" and not _hears_notifications():
        raise CommandError(
            "This DATABASE_URL doesn't deliver notifications, so players would miss moves. A pooler in "
            "transaction mode drops them: connect to PostgreSQL directly, or in session mode."
        )
    address = urlsplit(settings.SITE_URL)
    if settings.SITE_URL and (
        address.scheme not in ("http", "https") or not address.hostname or address.path
    ):
        raise CommandError("GAMMONCHAIN_URL must be a scheme and a host, such as https://play.example.org.")
    if settings.SECURE_SSL_REDIRECT and not settings.TRUSTED_PROXIES:
        raise CommandError(
            "An https site needs GAMMONCHAIN_PROXY: the address of the proxy that does its TLS."
        )


def allow_many_sockets() -> None:
    # The usual soft limit is 1,024 open files. macOS refuses its own hard limit, and keeps the soft one.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)


def unpooled() -> psycopg.Connection[Any]:
    """Outside the pool, which would wait out a wrong address instead of naming it."""
    with connection.wrap_database_errors:
        return psycopg.connect(autocommit=True, **listener_options())


def _hears_notifications() -> bool:
    with unpooled() as listener:
        listener.execute("LISTEN gammonchain_trial")
        with connection.cursor() as cursor:
            cursor.execute("NOTIFY gammonchain_trial")
        return bool(list(listener.notifies(timeout=3, stop_after=1)))

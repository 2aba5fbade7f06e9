import os
import resource
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from matches.models import Site

UVICORN: dict[str, Any] = {
    "lifespan": "on",
    "log_config": None,
    "access_log": False,
    "server_header": False,
    "proxy_headers": False,
    "timeout_graceful_shutdown": 1,
    "ws": "websockets-sansio",
    # Far above any message that is read, so that a merely oversized one still gets its refusal in words.
    "ws_max_size": 2**16,
    # Compression costs each socket hundreds of kilobytes.
    "ws_per_message_deflate": False,
    "ws_ping_interval": 10,
    "ws_ping_timeout": 10,
}


class Command(BaseCommand):
    help = "Migrates the database and runs the whole site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1)

    def handle(self, *, host: str, port: int, workers: int, **_: Any) -> None:
        if workers < 1 or not 0 <= port < 2**16:
            raise CommandError("--workers must be at least 1, and --port at most 65535.")
        if workers > 1 and connection.vendor == "sqlite":
            raise CommandError(
                "On SQLite, workers can't hear of each other's moves. Set DATABASE_URL to PostgreSQL."
            )
        if host not in ("127.0.0.1", "localhost", "::1") and not (
            settings.SITE_URL or "GAMMONCHAIN_HOSTS" in os.environ
        ):
            # Friends on the same network will use whatever name or address the machine has.
            os.environ["GAMMONCHAIN_HOSTS"] = "*"
            settings.ALLOWED_HOSTS.append("*")
        allow_many_sockets()
        call_command("migrate", verbosity=0, interactive=False)
        Site.key()
        connection.close()
        address = settings.SITE_URL or f"http://{host}:{port}"
        self.stdout.write(f"Starting gammonchain at {address}/ with its data in {settings.DATA}")
        self.stdout.flush()
        uvicorn.run("gammonchain.asgi:application", host=host, port=port, workers=workers, **UVICORN)


def allow_many_sockets() -> None:
    # The usual soft limit is 1,024 open files. macOS refuses its own hard limit, and keeps the soft one.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)

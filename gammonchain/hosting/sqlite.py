"""How the site uses SQLite."""

import sqlite3
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

# The first with RETURNING, which rate limits count with. Django itself is content with less.
OLDEST = (3, 35)


def prepare(database: dict[str, Any]) -> None:
    if sqlite3.sqlite_version_info < OLDEST:
        found, needed = (".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, OLDEST))
        raise ImproperlyConfigured(
            f"This Python has SQLite {found}, and the site needs {needed} or later. "
            "Use a newer Python, or set DATABASE_URL to a PostgreSQL."
        )
    # It holds the site's key, and SQLite would make it readable by all.
    if not (file := Path(database["NAME"])).exists():
        file.touch(0o600)
    database["CONN_MAX_AGE"] = None
    database["OPTIONS"] = {
        # Without fullfsync, macOS leaves a commit in the drive's cache. Other systems ignore it.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        # It takes the write lock as a transaction begins, which stands in for row locks.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    }

"""Long jobs write in short transactions, because on SQLite every writer on the site shares one lock."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import OperationalError, connection, transaction

from ratings.models import Ladder

QUICK_SECONDS = 0.005
MOMENT_MS = 250


class ShortTransactions:
    def __init__(self, ladder_id: int) -> None:
        self.ladder_id, self.rest_until = ladder_id, 0.0

    @contextmanager
    def step(self) -> Iterator[Ladder]:
        """A transaction under the ladder's lock, after leaving it free for as long as the last one took."""
        if (rest := self.rest_until - time.monotonic()) > QUICK_SECONDS:
            time.sleep(rest)
        with transaction.atomic():
            ladder, began = Ladder.objects.locked(self.ladder_id), time.monotonic()
            yield ladder
        # Writers that wait for SQLite's lock poll for it, so they need a gap to get in. PostgreSQL's queue.
        if connection.vendor == "sqlite":
            self.rest_until = 2 * time.monotonic() - began


@contextmanager
def unless_busy() -> Iterator[None]:
    """For what a page stores only to save work. If a writer is in the way, the rest is skipped."""
    if connection.vendor == "postgresql":
        with suppress(OperationalError), transaction.atomic():
            connection.cursor().execute(f"SET LOCAL lock_timeout = {MOMENT_MS}")
            yield
        return
    (usual,) = connection.cursor().execute("PRAGMA busy_timeout").fetchone()
    connection.cursor().execute(f"PRAGMA busy_timeout = {MOMENT_MS}")
    try:
        with suppress(OperationalError):
            yield
    finally:
        connection.cursor().execute(f"PRAGMA busy_timeout = {usual}")

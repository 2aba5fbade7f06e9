"""Which process is working on a job, and whether it has gone. No wall clock is read: one can be stepped.

Task libraries keep a queue of their own, and most need Redis or PostgreSQL. Here a job is its own row.
"""

import fcntl
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Self, TypeVar

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from core import uptime
from core.models import Job

NEVER = 2**62
"""As a job's `due`, it holds the job back."""
RETRY, MAX_DOUBLINGS = 60, 6
# More than there can be processes, so these are never all taken.
LOOK_AHEAD = 50
J = TypeVar("J", bound=Job)


class Lease:
    """While it is open, it locks a file in the data folder. The system unlocks that if the process dies."""

    def __init__(self) -> None:
        self.token, self.renewals = uuid.uuid4().hex, 0

    def __enter__(self) -> Self:
        _path(self.token).parent.mkdir(exist_ok=True)
        self.file = _path(self.token).open("wb")
        fcntl.flock(self.file, fcntl.LOCK_EX)
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        # After a failure a job may still name this lease, and the unlocked file shows that it is over.
        if not (failure and self.renewals):
            _path(self.token).unlink(missing_ok=True)
        self.file.close()

    def renewed(self) -> str:
        self.renewals += 1
        return f"{self.token}.{self.renewals}"

    def take(self, rows: QuerySet[J], jobs: list[J]) -> None:
        """`jobs` are these rows, as read under a lock that is still held."""
        rows.update(lease=self.renewed(), attempts=max(job.attempts for job in jobs) + 1)
        for abandoned in {job.lease for job in jobs if job.lease}:
            transaction.on_commit(partial(_path(abandoned).unlink, missing_ok=True))

    def held(self, rows: QuerySet[J]) -> QuerySet[J]:
        return rows.filter(lease__startswith=self.token)

    def renew(self, rows: QuerySet[J]) -> bool:
        """False if another process has taken them over."""
        return bool(self.held(rows).update(lease=self.renewed()))


def released(due: int = 0) -> dict[str, Any]:
    """For the update that ends an attempt, so that letting go is no write of its own."""
    return {"lease": "", "attempts": 0, "due": due}


def is_free(job: Job, patience: int) -> bool:
    """A holder that is frozen, or on another host, is given up after `patience` seconds with no renewal.

    One that died or failed here is given up at once the first time, and later after `RETRY` at most. Both
    waits double with each attempt that never ended, so a huge job gets its time and a broken one rests.
    """
    if job.due and job.due > uptime.site_time():
        return False
    if not job.lease:
        return True
    doublings = min(max(job.attempts - 1, 0), MAX_DOUBLINGS)
    with suppress(FileNotFoundError, BlockingIOError), _path(job.lease).open("rb") as file:
        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        patience = min(patience, RETRY) if doublings else 0
    # Not in site time, which stands still for a command that waits while no server runs.
    return _first_seen(job.lease) + (1000 * patience << doublings) <= uptime.steady_time()


def do_next(waiting: QuerySet[J], patience: int, work: Callable[[J, Lease], object]) -> bool:
    """Does the first job that is free, if any. `work` gets the job as it was before it was taken."""
    for seen in waiting.filter(due__lte=uptime.site_time())[:LOOK_AHEAD]:
        if is_free(seen, patience):
            with Lease() as lease:
                with transaction.atomic():
                    unchanged = waiting.filter(pk=seen.pk, lease=seen.lease, due=seen.due)
                    if not (job := unchanged.select_for_update(of=["self"]).first()):
                        continue
                    lease.take(waiting.model._base_manager.filter(pk=job.pk), [job])
                work(job, lease)
                return True
    return False


def _path(lease: str) -> Path:
    return Path(settings.DATA, "leases", f"{lease.partition('.')[0]}.lock")


@lru_cache(maxsize=1024)
def _first_seen(lease: str) -> int:
    return uptime.steady_time()

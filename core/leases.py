"""Which process is working on a job, and whether it has gone. No wall clock is read: one can be stepped.

A job's `lease` is empty until it is taken, and then holds its holder's token and a count of renewals.
"""

import fcntl
import time
import uuid
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Self

from django.conf import settings


class Lease:
    """While it is open, it locks a file in the data folder. The system unlocks that if the process dies."""

    def __init__(self) -> None:
        self.token, self.renewals = uuid.uuid4().hex, count()

    def __enter__(self) -> Self:
        _path(self.token).parent.mkdir(exist_ok=True)
        self.file = _path(self.token).open("wb")
        fcntl.flock(self.file, fcntl.LOCK_EX)
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        # After a failure the job may still name this lease, and the unlocked file shows that it is over.
        if not failure:
            forget(self.token)
        self.file.close()

    def renewed(self) -> str:
        return f"{self.token}.{next(self.renewals)}"


def is_free(lease: str, patience: float) -> bool:
    """A holder that is frozen, or on another host, is given up after `patience` seconds with no renewal."""
    if not lease:
        return True
    with suppress(FileNotFoundError, BlockingIOError), _path(lease).open("rb") as file:
        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        return True
    return _first_seen(lease) + patience <= time.monotonic()


def forget(lease: str) -> None:
    _path(lease).unlink(missing_ok=True)


def _path(lease: str) -> Path:
    return Path(settings.DATA, "leases", f"{lease.partition('.')[0]}.lock")


@lru_cache(maxsize=1024)
def _first_seen(lease: str) -> float:
    return time.monotonic()

"""Reaching the database from the event loop. A few threads serve every socket."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, OperationalError, connection

from core import uptime

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer, and a second would only sleep and retry.
threads = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "database")


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def run() -> T:
        try:
            return work(*args, **kwargs)
        except Error as error:
            if isinstance(error, OperationalError):
                uptime.keeper.falter()
            # The connection may be dead. The next job opens another.
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(threads, run)

"""The rating loop compiled by numba, from the same functions that the live path calls."""

import hashlib
import inspect
from collections import namedtuple
from contextlib import suppress
from dataclasses import fields
from typing import Any

import numba
from numba.extending import register_jitable

from . import glicko, learning, lineups, rating_loop, seasons
from .settings import Settings

MODULES = glicko, learning, lineups, seasons, rating_loop
# A rating loop allocates nothing, so it needs no reference counts, and the formulas never divide by zero.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
NUMBERS = [setting.name for setting in fields(Settings) if setting.type is not str] + ["monthly"]
Numbers = namedtuple("Numbers", NUMBERS)  # type: ignore[misc]


def _compile() -> Any:
    for module in MODULES:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(forceinline=True, **OPTIONS)(function)
    # numba notices changes to this file only, but keys its cache by a closure's contents too.
    source = "".join(map(inspect.getsource, MODULES)) + repr(NUMBERS)
    version = int.from_bytes(hashlib.sha256(source.encode()).digest()[:7])

    def run(settings: Any, columns: Any, careers: Any, sheets: Any, start: int, stop: int) -> int:
        rating_loop.rate_all(settings, columns, careers, sheets, start, stop)
        return version

    # The name is also that of the cache's index, which can't be read once a module in it has moved.
    run.__qualname__ = f"run_{version:x}"
    dispatcher: Any = numba.njit(nogil=True, **OPTIONS)(run)
    # numba tries beside this file, then the user's cache folder. With neither, each process compiles.
    with suppress(RuntimeError):
        dispatcher.enable_caching()
    return dispatcher


_run = _compile()


def run(settings: Settings, *arguments: Any) -> None:
    _run(Numbers(*(getattr(settings, name) for name in NUMBERS)), *arguments)

"""A wall clock of its own for a server and its children, which can be stepped while they run."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory


class HostClock:
    def __init__(self, file: Path) -> None:
        self._file = file
        path = filter(None, [str(Path(__file__).parent), os.environ.get("PYTHONPATH")])
        self.settings = {"PYTHONPATH": os.pathsep.join(path), "CLOCK_ERROR_FILE": str(file)}
        """The environment in which Python runs `sitecustomize` as it starts."""
        self.set(timedelta())

    def set(self, error: timedelta) -> None:
        """How far ahead of the true time it is."""
        (draft := self._file.with_suffix(".new")).write_text(str(error.total_seconds()))
        draft.replace(self._file)


@contextmanager
def host_clock() -> Iterator[HostClock]:
    with TemporaryDirectory() as folder:
        yield HostClock(Path(folder) / "error")

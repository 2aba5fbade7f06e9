"""A throwaway PostgreSQL on loopback, with its stock settings, that can be measured and restarted."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.harness.site import free_port

_PATH = os.pathsep.join([*map(str, Path("/usr/lib/postgresql").glob("*/bin")), os.environ["PATH"]])
PG_CTL = shutil.which("pg_ctl", path=_PATH)
# PostgreSQL refuses to run as root.
_USER = "postgres" if os.geteuid() == 0 else None


class Cluster:
    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"postgres://gammonchain@127.0.0.1:{self.port}/postgres"

    @property
    def pid(self) -> int:
        return int((self.folder / "postmaster.pid").read_text().split()[0])

    def control(self, *arguments: str) -> None:
        assert PG_CTL
        command = [PG_CTL, *arguments, "--silent", "-D", str(self.folder), "-l", str(self.folder / "log")]
        subprocess.run(command, user=_USER, cwd="/", check=True)


@contextmanager
def cluster() -> Iterator[Cluster]:
    if not PG_CTL:
        raise SystemExit("This needs PostgreSQL's server programs (on Debian: apt install postgresql).")
    with TemporaryDirectory() as folder:
        if _USER:
            shutil.chown(folder, _USER)
        server = Cluster(Path(folder))
        server.control("initdb", "-o", "--username=gammonchain --auth=trust --encoding=UTF8 --no-sync")
        server.control("start", "-o", f"-p {server.port} -k {folder} -h 127.0.0.1")
        try:
            yield server
        finally:
            server.control("stop", "-m", "immediate")

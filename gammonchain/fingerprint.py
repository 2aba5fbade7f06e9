from collections.abc import Iterable
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path


def fingerprint(folder: Path, packages: Iterable[str]) -> str:
    """The same on every host that has these files and the same versions of these packages."""
    files = [path.read_bytes() for path in sorted(folder.rglob("[!.]*")) if path.is_file()]
    return sha256(b"\0".join([*files, *(version(name).encode() for name in packages)])).hexdigest()[:10]

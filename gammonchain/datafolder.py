"""The folder that holds a site's SQLite database and its session secret."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("GAMMONCHAIN_DATA") or user_data_path("gammonchain")).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def session_secret(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Linking a finished file into place lets processes that start together agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, contextlib.suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text()

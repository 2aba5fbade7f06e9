from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import CommandError
from django.db import connection, connections

from gammonchain.hosting.copying import copy_site, other_database, sqlite_file
from gammonchain.management.base import SiteCommand
from matches.models import Site


class Command(SiteCommand):
    help = "Writes the whole site, its key included, to one file. The site can stay up meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        if Site._meta.db_table not in connection.introspection.table_names():
            raise CommandError("There is no site here to back up. Check GAMMONCHAIN_DATA and DATABASE_URL.")
        if file.is_dir() or file.resolve() == Path(connection.settings_dict["NAME"]).resolve():
            raise CommandError(f"{file} is a folder or the site's own database. Name a file to write.")
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        # A site that has never been served has no key yet.
        Site.key()
        # An earlier backup of this name is replaced only by a whole one.
        with TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder) / "backup"
            draft.touch(0o600)
            with other_database(sqlite_file(draft)) as backup:
                copy_site("default", backup)
                connections[backup].cursor().execute("PRAGMA journal_mode=DELETE")
            draft.replace(file)
        self.stdout.write(f"Wrote {file}. It holds the site's secret key, so keep it private.")

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from core.refusals import Refusal
from gammonchain.clock import put_dates_right
from gammonchain.hosting.migrating import migrate
from gammonchain.management.base import SiteCommand
from gammonchain.terminal import with_progress
from matches.records.exporting import check_folder, settled_standings, write_export


class Command(SiteCommand):
    help = "Writes the site chain, every record and the online standings, for anyone to audit."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR", help="a new folder, or an earlier export")

    def handle(self, *, folder: Path, **_: Any) -> None:
        migrate()
        try:
            check_folder(folder)
            put_dates_right()
            standings = settled_standings()
        except Refusal as refusal:
            raise CommandError(refusal) from None
        entries = standings.head.position
        for _entry in with_progress(write_export(folder, standings), "Exporting", entries):
            pass
        self.stdout.write(
            f"Wrote the chain up to entry {entries}, and the standings of {standings.as_of}, to {folder}."
        )

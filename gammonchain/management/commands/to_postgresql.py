from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import connection
from environ import Env

from gammonchain.hosting.copying import copy_site, is_in_use, other_database
from gammonchain.hosting.migrating import bring_up_to_date, migrate
from gammonchain.hosting.start import only_server
from gammonchain.management.base import SiteCommand


class Command(SiteCommand):
    help = "Copies a stopped SQLite site, live matches included, into an empty PostgreSQL database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("url", help="such as postgres://user:password@host/name")

    def handle(self, *, url: str, **_: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("Run this without DATABASE_URL, so that it finds the SQLite site.")
        if not url.startswith(("postgres://", "postgresql://")):
            raise CommandError("The address must begin with postgres://.")
        with only_server("Stop the server first, or what is played meanwhile would be left behind."):
            migrate()
            if not is_in_use("default"):
                raise CommandError("The SQLite site here is empty. Check GAMMONCHAIN_DATA.")
            with other_database(Env.db_url_config(url)) as target:
                bring_up_to_date(target)
                if is_in_use(target):
                    raise CommandError("That database already holds a site.")
                copy_site("default", target)
        self.stdout.write(
            "Copied. Set DATABASE_URL to that address and serve again. The SQLite file is untouched."
        )

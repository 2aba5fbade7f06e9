from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.db.migrations.loader import MigrationLoader

from gammonchain.hosting.postgresql import unhurried
from gammonchain.hosting.start import unpooled


def migrate() -> None:
    """Bring the site's own database up to date."""
    if connection.vendor == "sqlite":
        bring_up_to_date("default")
        return
    # Hosts that start together take turns.
    with unpooled() as turn:
        turn.execute("SELECT pg_advisory_lock(hashtext('gammonchain migrations'))")
        bring_up_to_date("default")
        turn.execute("SELECT pg_advisory_unlock_all()")


def bring_up_to_date(alias: str) -> None:
    loader = MigrationLoader(connections[alias])
    if unknown := loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise CommandError(f"The data is from a newer gammonchain ({'.'.join(min(unknown))}). Upgrade first.")
    with unhurried(alias):
        call_command("migrate", database=alias, verbosity=0, interactive=False)

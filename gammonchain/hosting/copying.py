"""Copying a whole site from one database to another, of either kind."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.models import BooleanField, CharField, FloatField, ForeignKey, IntegerField, Model, TextField

from core import bulk
from gammonchain.hosting.migrating import bring_up_to_date
from gammonchain.hosting.postgresql import unhurried
from gammonchain.terminal import with_progress
from matches.models import Match
from ratings.models import Player

OTHER = "other"
_BATCH = 2000
# Both databases take these as they are, and adapting every value is a good part of the time.
_PLAIN = (BooleanField, CharField, FloatField, ForeignKey, IntegerField, TextField)


@contextmanager
def other_database(settings: dict[str, Any]) -> Iterator[str]:
    connections.settings[OTHER] = connections.configure_settings({"default": settings})["default"]
    try:
        yield OTHER
    finally:
        connections[OTHER].close()
        del connections[OTHER], connections.settings[OTHER]


def sqlite_file(path: Path) -> dict[str, Any]:
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path}


def is_in_use(alias: str) -> bool:
    return Player.objects.using(alias).exists() or Match.objects.using(alias).exists()


def copy_site(source: str, target: str) -> None:
    """Replace all of the target, in one transaction, with the source as it stood at one moment."""
    reader, writer = connections[source], connections[target]
    if reader.vendor == writer.vendor == "sqlite":
        with closing(sqlite3.connect(reader.settings_dict["NAME"])) as pages:
            writer.ensure_connection()
            pages.backup(writer.connection)
        return
    bring_up_to_date(target)
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    with (
        unhurried(source, target),
        transaction.atomic(source),
        transaction.atomic(target),
        writer.cursor() as cursor,
    ):
        if reader.vendor == "postgresql":
            reader.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        for statement in writer.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in with_progress(models, "Copying"):
            _copy_table(model, source, target)
        for statement in writer.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    """Not with bulk_create, which would stamp every row with today's date."""
    fields, writer = model._meta.local_concrete_fields, connections[target]
    names = [field.attname for field in fields]
    special = [(column, field) for column, field in enumerate(fields) if not isinstance(field, _PLAIN)]

    def adapted(row: bulk.Row) -> bulk.Row:
        values = list(row)
        for column, field in special:
            values[column] = field.get_db_prep_save(row[column], writer)
        return tuple(values)

    stored = model._base_manager.using(source).order_by().values_list(*names).iterator(_BATCH)
    while batch := list(islice(stored, _BATCH)):
        bulk.insert(model, names, map(adapted, batch), using=target)

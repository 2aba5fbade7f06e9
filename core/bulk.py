"""Writing rows by the hundred thousand. Model instances would take ten times as long as the database does."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connections
from django.db.models import Model, QuerySet

Row = tuple[Any, ...]


def insert(model: type[Model], names: Sequence[str], rows: Iterable[Row], using: str = "default") -> None:
    """Each row holds the named columns, as the database takes them. Other columns get their defaults."""
    connection = connections[using]
    others = [each for each in model._meta.fields if each.attname not in names and not each.primary_key]
    defaults = tuple(each.get_db_prep_save(each.get_default(), connection) for each in others)
    columns = [*names, *(each.attname for each in others)]
    target = f"{model._meta.db_table} ({', '.join(map(connection.ops.quote_name, columns))})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row + defaults)
        else:
            places = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({places})", [row + defaults for row in rows])


def update(model: type[Model], assignments: str, where: str, rows: Iterable[Row]) -> None:
    """Runs one UPDATE for each row, which fills the two clauses' placeholders."""
    with connections["default"].cursor() as cursor:
        cursor.executemany(f"UPDATE {model._meta.db_table} SET {assignments} WHERE {where}", list(rows))


def substitute(rows: QuerySet[Any], field: str, pattern: Any, words: str) -> None:
    """Puts the words wherever a compiled pattern fits. Only the rows that change are written."""
    texts = rows.values_list(field, "pk").iterator()
    found = [(pattern.sub(lambda _: words, text), pk) for text, pk in texts if pattern.search(text)]
    update(rows.model, f"{field} = %s", "id = %s", found)

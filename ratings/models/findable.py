"""Finding something by its name as people type it."""

from typing import Any, TypeVar

from django.db import models
from django.db.models.lookups import Contains

from ratings import names
from ratings.folding import fold

GUEST = "Guest "


class PlainName(models.TextField[str, str]):
    """The row's name as `names.plain` gives it. It fills itself, also in `bulk_create`."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        # Guests are most of a site's players, and would crowd everyone else out of a search.
        guest = model_instance._meta.model_name == "player" and model_instance.name.startswith(GUEST)
        model_instance.plain = "" if guest else names.plain(model_instance.name)
        return str(model_instance.plain)


@PlainName.register_lookup
class Holds(Contains):
    """`plain__contains` takes the text as it was typed, so the admin's search fields can use it."""

    def get_prep_lookup(self) -> str:
        return names.plain(self.rhs)


class Findable(models.Model):
    plain = PlainName(default="", blank=True, editable=False, db_index=True)

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if "name" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "plain"}
        super().save(**options)


Row = TypeVar("Row", bound=Findable)


def called(rows: models.QuerySet[Row], name: str) -> Row | None:
    """The player or member of that name or, failing that, the only one who has it but for accents."""
    if not fold(name):
        return None
    found = list(rows.filter(folded=fold(name))) or list(rows.filter(plain=names.plain(name))[:2])
    return found[0] if len(found) == 1 else None

"""The first release took a forfeit that a ban caused for a walk-out, and for a given win."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def forget_them(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("moderation", model).objects.using(schema_editor.connection.alias)

    def banned(who: str) -> Exists:
        during = {"at__gte": OuterRef("match__created"), "at__lte": OuterRef("at")}
        return Exists(rows("Sanction").filter(kind="ban", player=OuterRef(who), **during))

    rows("Lapse").filter(banned("player")).update(excused=True)
    # Those in a case are a moderator's to rule on.
    rows("Gift").filter(banned("loser"), case=None, match__ending__startswith="forfeit").delete()


class Migration(migrations.Migration):
    dependencies = [("moderation", "0003_forfeit_under_a_ban")]

    operations = [migrations.RunPython(forget_them)]

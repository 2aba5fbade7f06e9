from typing import Any

from django.db import migrations
from django.db.models import Value
from django.db.models.functions import Replace


def move(apps: Any, schema_editor: Any) -> None:
    """Staff who could see the old table can see the new one."""
    alias = schema_editor.connection.alias
    columns = ", ".join(field.column for field in apps.get_model("matches", "Comfort")._meta.fields)
    schema_editor.execute(f"INSERT INTO accounts_preferences ({columns}) SELECT {columns} FROM matches_comfort")
    old = apps.get_model("contenttypes", "ContentType").objects.using(alias).filter(app_label="matches", model="comfort")
    renamed = {field: Replace(field, Value("comfort"), Value("preferences")) for field in ("codename", "name")}
    apps.get_model("auth", "Permission").objects.using(alias).filter(content_type__in=old).update(**renamed)
    old.update(app_label="accounts", model="preferences")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_preferences"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("matches", "0008_old_origins_and_ladders"),
    ]

    operations = [migrations.RunPython(move), migrations.DeleteModel("Comfort")]

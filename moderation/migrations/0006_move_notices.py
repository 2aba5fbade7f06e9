from typing import Any

from django.core.management.color import no_style
from django.db import migrations


def move(apps: Any, schema_editor: Any) -> None:
    """Notices keep their numbers, by which open tabs dismiss them, and staff keep their permissions."""
    connection = schema_editor.connection
    schema_editor.execute(
        "INSERT INTO accounts_notice (id, player_id, match_id, text)"
        " SELECT id, player_id, COALESCE(match_id, ''), text FROM moderation_notice"
    )
    for statement in connection.ops.sequence_reset_sql(no_style(), [apps.get_model("accounts", "Notice")]):
        schema_editor.execute(statement)
    types = apps.get_model("contenttypes", "ContentType").objects.using(connection.alias)
    types.filter(app_label="moderation", model="notice").update(app_label="accounts")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_notice"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("moderation", "0005_rename_lapse"),
    ]

    operations = [migrations.RunPython(move), migrations.DeleteModel("Notice")]

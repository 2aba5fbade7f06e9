"""`is_active` was off for a ban, for a closed account, and by an admin's hand, which now counts as a ban."""

from typing import Any

from django.db import migrations, models


def tell_them_apart(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("ratings", "Player").objects.using(schema_editor.connection.alias)
    # The switch did nothing to a bot.
    off = players.filter(is_active=False, bot_level=None)
    off.update(status="banned")
    off.filter(name__regex=r"^Former player [0-9A-F]{8}$").update(status="closed")


class Migration(migrations.Migration):
    dependencies = [("ratings", "0003_ladder_zone")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="status",
            field=models.CharField(
                choices=[("active", "Active"), ("banned", "Banned"), ("closed", "Closed")],
                default="active",
                editable=False,
                max_length=10,
            ),
        ),
        migrations.RunPython(tell_them_apart),
        migrations.RemoveField(model_name="player", name="is_active"),
    ]

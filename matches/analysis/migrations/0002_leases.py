from typing import Any

from django.db import migrations, models

COLUMNS: dict[str, tuple[str, Any]] = {
    "lease": ("varchar(50) NOT NULL DEFAULT ''", models.CharField(default="", editable=False, max_length=50)),
    "attempts": ("integer NOT NULL DEFAULT 0", models.PositiveIntegerField(default=0, editable=False)),
    "due": ("bigint NOT NULL DEFAULT 0", models.BigIntegerField(default=0, editable=False)),
}


class Migration(migrations.Migration):
    """On SQLite, each AddField would copy the table, which has a row for every match."""

    dependencies = [("analysis", "0001_initial")]

    operations = [
        migrations.RemoveField("analysis", "claimed_until"),
        *(
            migrations.RunSQL(
                f"ALTER TABLE analysis_analysis ADD COLUMN {name} {definition}",
                f"ALTER TABLE analysis_analysis DROP COLUMN {name}",
                state_operations=[migrations.AddField("analysis", name, field)],
            )
            for name, (definition, field) in COLUMNS.items()
        ),
    ]

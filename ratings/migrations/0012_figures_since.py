from datetime import date
from typing import Any

from django.db import migrations, models


def refigure(apps: Any, schema_editor: Any) -> None:
    """Upgrading has asked for each ladder's recomputation, which now also mends what old corrections left."""
    apps.get_model("ratings", "Recomputation").objects.using(schema_editor.connection.alias).update(since=date.min)


class Migration(migrations.Migration):

    dependencies = [
        ('ratings', '0011_quote'),
    ]

    operations = [
        migrations.AddField(
            model_name='recomputation',
            name='since',
            field=models.DateField(help_text="A club's results from this day on need new figures.", null=True),
        ),
        migrations.RunPython(refigure, migrations.RunPython.noop),
    ]

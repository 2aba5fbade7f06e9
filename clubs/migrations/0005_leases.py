from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_leases(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """An import that was half written must still be erased, not carried on with."""
    taken = apps.get_model("clubs", "Import").objects.using(schema_editor.connection.alias)
    taken.exclude(leased_until=None).update(lease="unknown.0")


class Migration(migrations.Migration):
    dependencies = [("clubs", "0004_take_names_out_of_the_log")]

    operations = [
        migrations.AddField(
            model_name="import",
            name="lease",
            field=models.CharField(
                default="", help_text="Who is working on it: see leases.py.", max_length=50
            ),
        ),
        migrations.AddField(
            model_name="tuning", name="lease", field=models.CharField(default="", max_length=50)
        ),
        migrations.RunPython(keep_leases, migrations.RunPython.noop),
        migrations.RemoveField(model_name="import", name="leased_until"),
        migrations.RemoveField(model_name="tuning", name="leased_until"),
    ]

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

JOBS = ("recomputation", "snapshot", "assessment")


def keep_holds(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A half-written import holds its ladder's recomputation back. Other claims and rests end here."""
    requests = apps.get_model("ratings", "Recomputation").objects.using(editor.connection.alias)
    requests.filter(claimed_until__year__gte=8999).update(due=2**62)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0008_rename_tally")]

    operations = [
        migrations.AlterField("recomputation", "attempts", models.PositiveIntegerField(default=0, editable=False)),
        *(migrations.RemoveField(job, "due") for job in JOBS[1:]),
        *(migrations.AddField(job, "attempts", models.PositiveIntegerField(default=0, editable=False)) for job in JOBS[1:]),
        *(migrations.AddField(job, "due", models.BigIntegerField(default=0, editable=False)) for job in JOBS),
        *(migrations.AddField(job, "lease", models.CharField(default="", editable=False, max_length=50)) for job in JOBS),
        migrations.RunPython(keep_holds, migrations.RunPython.noop),
        migrations.RemoveField("recomputation", "claim"),
        migrations.RemoveField("recomputation", "claimed_until"),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0005_leases")]

    operations = [
        operation
        for job in ("import", "tuning")
        for operation in (
            migrations.AlterField(job, "lease", models.CharField(default="", editable=False, max_length=50)),
            migrations.AddField(job, "attempts", models.PositiveIntegerField(default=0, editable=False)),
            migrations.AddField(job, "due", models.BigIntegerField(default=0, editable=False)),
        )
    ]

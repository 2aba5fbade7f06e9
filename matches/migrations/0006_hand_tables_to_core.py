from django.db import migrations


class Migration(migrations.Migration):
    """The tables keep their rows, and core's first migration takes them over."""

    dependencies = [("matches", "0005_timing_and_seats")]

    operations = [
        migrations.AlterModelTable("pulse", "core_pulse"),
        migrations.AlterModelTable("allowance", "core_ratelimitcount"),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("pulse"), migrations.DeleteModel("allowance")]
        ),
    ]

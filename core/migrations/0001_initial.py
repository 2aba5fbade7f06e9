from django.db import migrations, models


class Migration(migrations.Migration):
    """Both tables began in matches."""

    dependencies = [("matches", "0006_hand_tables_to_core")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Pulse",
                    fields=[
                        ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                        ("at", models.BigIntegerField()),
                        ("downtime", models.BigIntegerField(default=0)),
                        ("stamped", models.DateTimeField(null=True)),
                    ],
                ),
                migrations.CreateModel(
                    name="RateLimitCount",
                    fields=[
                        ("key", models.CharField(max_length=80, primary_key=True, serialize=False)),
                        ("used", models.PositiveIntegerField()),
                        ("expires", models.BigIntegerField(db_index=True)),
                    ],
                ),
            ]
        )
    ]

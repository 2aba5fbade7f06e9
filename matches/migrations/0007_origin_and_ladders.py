from django.db import migrations, models

ORIGINS = [("direct", "Started at once, as against a bot"), ("challenge", "Challenge"), ("rematch", "Rematch")]


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0006_hand_tables_to_core"),
        ("ratings", "0001_initial"),
    ]

    operations = [
        migrations.AddField("match", "origin", models.CharField(choices=ORIGINS, default="direct", max_length=10)),
        migrations.AddField(
            "match",
            "ladders",
            models.ManyToManyField(help_text="Those that it counts on.", related_name="matches", to="ratings.ladder"),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ratings", "0010_result_once_per_ladder")]

    operations = [
        migrations.CreateModel(
            name="Quote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "ladder",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="quotes", to="ratings.ladder"),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="quotes", to="ratings.member"
                    ),
                ),
            ],
        )
    ]

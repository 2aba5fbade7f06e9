from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("moderation", "0006_move_notices")]

    operations = [
        migrations.AddField(
            "concern",
            "note",
            models.TextField(blank=True, help_text="What the site says, where no author does."),
        )
    ]

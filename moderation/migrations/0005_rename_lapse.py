from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("moderation", "0004_forget_what_bans_caused")]

    operations = [
        migrations.RenameModel("Lapse", "Quit"),
        migrations.AlterField("quit", "player", models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="quits", db_index=False)),
        migrations.AlterField("quit", "match", models.ForeignKey("matches.match", models.CASCADE, related_name="quits")),
    ]

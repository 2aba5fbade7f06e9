from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0009_move_preferences")]

    operations = [migrations.AlterField("match", "unrated_because", models.TextField(blank=True))]

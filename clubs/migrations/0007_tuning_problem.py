from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0006_jobs")]

    operations = [migrations.AddField("tuning", "problem", models.TextField(blank=True))]

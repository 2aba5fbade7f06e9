from django.db import migrations, models


class Migration(migrations.Migration):
    # Moderation's migration uses the old name.
    dependencies = [("moderation", "0002_follow_the_status"), ("ratings", "0007_close_ledger_gaps")]

    operations = [
        migrations.RenameModel("Tally", "RankCount"),
        migrations.AlterModelOptions("rankcount", {}),
        migrations.AlterField("rankcount", "ladder", models.ForeignKey("ratings.ladder", models.CASCADE, related_name="rank_counts", db_index=False)),
    ]

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0003_steady_site_time")]

    operations = [
        migrations.RenameModel("DiceTally", "DiceCount"),
        migrations.AlterModelOptions("dicecount", {}),
    ]

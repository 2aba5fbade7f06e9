from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0007_tuning_problem"), ("moderation", "0008_sentences_as_codes")]

    operations = [migrations.RemoveField("logline", "about")]

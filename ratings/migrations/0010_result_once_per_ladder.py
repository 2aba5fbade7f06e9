from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ("ratings", "0009_leases"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="result",
            name="result_once_per_match",
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(condition=models.Q(("match_id", ""), _negated=True), fields=("match_id", "ladder"), name="result_once_per_match"),
        ),
    ]

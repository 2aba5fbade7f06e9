from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Value
from django.db.models.functions import Replace

ABORTS = {
    "A player backed out.": "backed out",
    "A player wasn't ready in time.": "not ready",
    "Both sides agreed to abort.": "agreed",
    "Both sides were away.": "both away",
    "Nobody played for 7 days.": "forgotten",
    "The match used up its dice.": "no dice",
    "A moderator stopped the match.": "moderator",
    "The site was restored from a backup.": "restored",
}
# A stored table is compact JSON that holds no text of a user's, so the database can respell it in one pass.
SPELLINGS = {
    '"patient":true': '"timing":"casual"',
    '"patient":false': '"timing":"live"',
    '"places":': '"seats":',
    '"aborted":""': '"aborted":null',
    **{f'"aborted":"{words}"': f'"aborted":"{code}"' for words, code in ABORTS.items()},
    **{f'"bot_level":{level}': f'"played_by":"bot","bot_level":{level}' for level in range(1, 6)},
}


def respell(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    alias = editor.connection.alias
    state: models.F | Replace = models.F("state")
    for old, new in SPELLINGS.items():
        state = Replace(state, Value(old), Value(new), output_field=models.TextField())
    apps.get_model("matches", "Match").objects.using(alias).update(state=state)
    seats = apps.get_model("matches", "Seat").objects.using(alias)
    seats.filter(player__bot_level__isnull=False).update(played_by="bot")


class Migration(migrations.Migration):
    dependencies = [("matches", "0004_rename_dicetally")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="played_by",
            field=models.CharField(choices=[("person", "person"), ("bot", "bot")], default="person", max_length=10),
        ),
        migrations.RunPython(respell),
    ]

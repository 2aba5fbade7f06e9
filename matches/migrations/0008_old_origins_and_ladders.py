from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def fill_in(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Closed challenges are kept for two days, so an older rematch between people passes for a challenge."""
    alias = editor.connection.alias
    matches = apps.get_model("matches", "Match").objects.using(alias)
    seats = apps.get_model("matches", "Seat").objects.using(alias).filter(match=models.OuterRef("pk"))
    programs = seats.filter(models.Q(played_by="bot") | models.Q(player__simulated=True))
    matches.filter(~models.Exists(programs), one_device=False).update(origin="challenge")
    rematches = apps.get_model("lobby", "Challenge").objects.using(alias).exclude(rematch_of=None)
    matches.filter(pk__in=rematches.values("match")).update(origin="rematch")

    if matches.filter(unrated_because="").exists():
        ladders = apps.get_model("ratings", "Ladder").objects.using(alias)
        online = ladders.get_or_create(slug="online", defaults={"name": "Online"})[0]
        editor.execute(
            "INSERT INTO matches_match_ladders (match_id, ladder_id) "
            "SELECT id, %s FROM matches_match WHERE unrated_because = ''",
            [online.pk],
        )


class Migration(migrations.Migration):
    dependencies = [("lobby", "0002_pause_challenges"), ("matches", "0007_origin_and_ladders")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]

"""In the first release, the admin's switch left the trail and the leaderboard out of step with an account."""

from collections.abc import Iterator
from typing import Any

from django.db import migrations
from django.db.models import F

GAME_STEPS = (1, 2, 3, 5, 10, 20, 50, 100)


def give_every_ban_a_reason(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    for player in apps.get_model("ratings", "Player").objects.using(alias).filter(status="banned"):
        latest = player.sanctions.filter(kind__in=["ban", "lift"]).order_by("pk").last()
        if not (latest and latest.kind == "ban"):
            player.sanctions.create(kind="ban", reason="An admin switched this account off.")


def list_whoever_is_active(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    standings = apps.get_model("ratings", "Standing").objects.using(alias)
    tallies = apps.get_model("ratings", "Tally").objects.using(alias)
    holds = apps.get_model("moderation", "Case").objects.using(alias).filter(closed=None, holds=True)

    banned = standings.filter(ladder__slug="online", member__player__status="banned", withheld=False)
    active = standings.filter(member__player__status="active", withheld=True)
    for standing in [*banned, *active.exclude(member__player__in=holds.exclude(player=None).values("player"))]:
        standing.withheld = not standing.withheld
        standing.save(update_fields=["withheld"])
        for cell in cells(standing):
            tally = tallies.get_or_create(**cell, defaults={"count": 0})[0]
            tallies.filter(pk=tally.pk).update(count=F("count") + (-1 if standing.withheld else 1))
    tallies.filter(count=0).delete()


def cells(standing: Any) -> Iterator[dict[str, object]]:
    """The tallies that count a listed standing."""
    if not standing.games:
        return
    step = max(step for step in GAME_STEPS if step <= standing.games)
    rungs = {"conservative": standing.conservative // 10, "rating": standing.rating // 10}
    filters = {name: getattr(standing, name) for name in ("ladder_id", "activity", "established")}
    for sort, rung in (rungs | {"tier": standing.tier_index}).items():
        for grain, games in ("stepped", step), ("exact", standing.games):
            yield {"sort": sort, "grain": grain, "rung": int(rung), "games": games, **filters}


class Migration(migrations.Migration):
    dependencies = [("moderation", "0001_initial"), ("ratings", "0004_player_status")]

    operations = [migrations.RunPython(give_every_ban_a_reason), migrations.RunPython(list_whoever_is_active)]

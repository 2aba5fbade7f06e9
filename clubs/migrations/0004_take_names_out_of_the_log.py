"""The first release wrote accounts' names into a club's log, where they outlived the accounts."""

import re
from typing import Any

from django.db import migrations

NAMING = re.compile(
    r"Made (.+) an organiser(?:, as an admin)?\.$"
    r"|Removed (.+) as an organiser\.$"
    r"|(?:Confirmed that .+ is|Unlinked .+ from) the player (.+)\.$"
    r"|Declined (.+?)'s claim to be "
    r"|(?:Confirmed|Withdrew|Rejected) (.+?)'s report: "
)


def point_at_players(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    players = apps.get_model("ratings", "Player").objects.using(alias)
    lines = apps.get_model("clubs", "LogLine").objects.using(alias)
    written = lines.filter(about=None).values_list("pk", "at", "text").iterator()
    for pk, at, found in [(pk, at, found) for pk, at, text in written if (found := NAMING.match(text))]:
        start, end = found.span(found.lastindex or 0)
        # Whoever joined later only took a name that had been given up.
        player = players.filter(name=found.string[start:end], joined__lte=at).first()
        text = found.string[:start] + ("{player}" if player else "[former name]") + found.string[end:]
        lines.filter(pk=pk).update(about=player, text=text)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_log_line_about")]

    operations = [migrations.RunPython(point_at_players)]

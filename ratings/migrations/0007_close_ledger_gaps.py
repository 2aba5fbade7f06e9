"""Ledgers are now read in order of id, each line building on the one before.

The first release summed all that happened between results into a later adjustment. Here each part of such a sum
gets a line where it belongs, so every member's total stays as it was.
"""

from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db import migrations

MEMBERS_AT_A_TIME = 500
GAP_NOTE = "Earlier results were rated again, most often to recalibrate a newcomer."
ADJUSTMENTS = {"settings", "void", "correction", "recalibration"}


def close_gaps(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    LedgerLine, Member = apps.get_model("ratings", "LedgerLine"), apps.get_model("ratings", "Member")
    ledgers = LedgerLine.objects.using(alias)
    for ladder in apps.get_model("ratings", "Ladder").objects.using(alias):
        start = ladder.overrides.get("start_rating", 1500)
        monthly = ladder.overrides.get("period", "month" if ladder.preset == "glickod" else "result") == "month"
        members = list(Member.objects.using(alias).filter(ladder=ladder).values_list("pk", flat=True))
        for first in range(0, len(members), MEMBERS_AT_A_TIME):
            some = ledgers.filter(member__in=members[first : first + MEMBERS_AT_A_TIME])
            for member, group in groupby(list(some.order_by("member", "pk")), attrgetter("member_id")):
                old = list(group)
                if (new := _in_steps(LedgerLine, old, start, monthly)) != old:
                    ledgers.filter(member=member).delete()
                    for line in new:
                        line.pk = None
                    ledgers.bulk_create(new, batch_size=500)


def _in_steps(LedgerLine: Any, lines: list[Any], rating: float, monthly: bool) -> list[Any]:
    kinds = {line.kind for line in lines}
    if kinds & {"month", "season"}:
        # These were posted in batches, and only their times put them among the results.
        lines = sorted(lines, key=attrgetter("at", "pk"))
    # Otherwise a result's line need not start where the one before it ended.
    chained = not monthly and not kinds & {"month", "settings"}
    replaced: dict[int, Any] = {}
    steps, reversals, owed, latest = [], [], 0.0, None
    for line in lines:
        if line.result_id:
            part = None
            if first := replaced.pop(line.result_id, None):
                part = LedgerLine(kind="reversal", change=-first.change, workings=first.workings)
                reversals.append(part)
            elif chained and (latest is None or line.at >= latest) and line.workings:
                if abs(gap := line.workings["before"][0] - rating) >= 0.5:
                    part = LedgerLine(kind="correction", change=gap, note=GAP_NOTE)
            if part:
                part.member_id, part.result_id, part.at = line.member_id, line.result_id, line.at
                steps.append(part)
                rating, owed = rating + part.change, owed + part.change
            if line.kind == "superseded":
                replaced[line.result_id] = line
            latest = max(line.at, latest or line.at)
        elif line.kind in ADJUSTMENTS:
            line.change, owed = line.change - owed, 0.0
            for reversal in reversals:
                reversal.at, reversal.note = line.at, line.note
            reversals, replaced = [], {}
        steps.append(line)
        rating += line.change
    if abs(owed) > 1e-7:
        steps.append(LedgerLine(member_id=lines[-1].member_id, kind="correction", change=-owed, at=lines[-1].at))
    return steps


def learn_confidence(apps: Any, schema_editor: Any) -> None:
    """The worker's next recomputation learns each ladder's factor, and its forecasts are scored anew."""
    alias = schema_editor.connection.alias
    for ladder in apps.get_model("ratings", "Ladder").objects.using(alias).exclude(latest_at=None):
        ladder.recomputations.using(alias).create(ladder=ladder, kind="recalibration")
    apps.get_model("ratings", "Assessment").objects.using(alias).delete()


class Migration(migrations.Migration):
    dependencies = [("ratings", "0006_confidence_and_ledger_order")]

    operations = [migrations.RunPython(step, migrations.RunPython.noop) for step in (close_gaps, learn_confidence)]

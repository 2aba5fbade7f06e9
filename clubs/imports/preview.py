"""A plan as it is shown, and the questions that it raises."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from clubs.imports.plan import Plan
from clubs.imports.repeats import Signature
from clubs.outcome import Outcome
from clubs.spelling import lookalikes
from ratings.folding import name_key
from ratings.models import Member
from ratings.results.sides import Side
from ratings.sheets import SheetResult

SAMPLE = 8
MAX_PROMPTS = 50
MAX_LISTED = 60


def preview_of(plan: Plan) -> dict[str, Any]:
    """Of a plan that adds no repeats or doubts."""
    sheet = plan.sheet
    return {
        "results": len(sheet),
        "new": plan.count,
        "repeats": plan.repeats,
        "doubts": len(plan.doubts),
        "some_doubts": list(islice(doubts_of(plan), MAX_PROMPTS)),
        "absent": plan.absent,
        "skipped": sheet.skipped,
        "bad": len(plan.faults),
        "remarks": [note.text for note in sheet.remarks],
        "first": str(sheet.archive.day(0)),
        "last": str(sheet.archive.day(-1)),
        "players": len(set(plan.ids.values())),
        "newcomers": len(plan.newcomers),
        "some_newcomers": sorted(plan.newcomers.values(), key=name_key)[:MAX_LISTED],
        "alike": list(islice(_alike(plan), MAX_PROMPTS)),
        "sample": [_described(result) for result in islice(plan, SAMPLE)],
    }


def doubts_of(plan: Plan) -> Iterator[dict[str, Any]]:
    """Each doubtful row, with the stored result that it may be."""
    names = dict(plan.ladder.members.values_list("pk", "name")) if plan.doubts else {}
    for result in plan.sheet if plan.doubts else ():
        if stored := plan.doubts.get(result.row):
            yield _described(result) | {"stored": _worded(stored, names)}


def _worded(signed: Signature, names: dict[int, str]) -> str:
    seconds, length, teams = signed
    sides = [
        Side([Member(name=names.get(int(pk), "?")) for pk in team], int(place)) for place, *team in teams
    ]
    at = datetime.fromtimestamp(seconds, UTC)
    return f"{Outcome(sides, length, at).summary}, length {length}, on {at.date()}"


def _alike(plan: Plan) -> Iterator[tuple[str, str]]:
    """The rarer spelling comes first. Two names that meet in a result are two people."""
    if not plan.newcomers:
        return
    games: Counter[int] = Counter()
    members = dict(plan.ladder.members.values_list("name", "pk"))
    ids = members | {name: pk for pk, name in plan.newcomers.items()}
    archive = plan.sheet.archive
    for player, count in Counter(archive.columns.player.tolist()).items():
        games[plan.ids[archive.players[player]]] += count
    by_games = sorted(plan.newcomers.values(), key=lambda name: -games[ids[name]])
    pairs = list(islice(lookalikes(by_games, members), 100 * MAX_PROMPTS))
    rows: dict[int, set[int]] = {ids[name]: set() for pair in pairs for name in pair}
    for result in plan.sheet if pairs else ():
        for name in (name for side in result.sides for name in side.players if plan.ids[name] in rows):
            rows[plan.ids[name]].add(result.row)
    yield from ((one, other) for one, other in pairs if rows[ids[one]].isdisjoint(rows[ids[other]]))


def _described(result: SheetResult) -> dict[str, Any]:
    sides = [
        Side([Member(name=name) for name in side.players], int(side.place), points)
        for side, points in zip(result.sides, result.points, strict=True)
    ]
    summary = Outcome(sides, result.length, result.when).summary
    return {"row": result.row, "day": str(result.when.date()), "length": result.length, "summary": summary}

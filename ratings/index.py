"""The match index, newest first. A page starts from a result and not from an offset, so depth is free."""

from dataclasses import dataclass

from django.db.models import Prefetch, Subquery

from ratings.models import Entry, Ladder, Member, Result

PAGE = 25


@dataclass
class Results:
    """`older` is the `before` of the next page, if there is one."""

    results: list[Result]
    older: int | None


def latest_results(ladder: Ladder, member: Member | None = None, before: int | None = None) -> Results:
    if member and not member.pk:
        return Results([], None)
    rows, key = (member.entries.all(), "result_id") if member else (ladder.results.all(), "id")
    if before:
        at = Subquery(Result.objects.filter(pk=before).values("at"))
        rows = rows.filter(at__lte=at).exclude(at=at, **{f"{key}__gte": before})
    # On one device a player can hold two seats, hence distinct.
    ids = [pk for _, pk in rows.order_by("-at", f"-{key}").values_list("at", key).distinct()[: PAGE + 1]]
    entries = Prefetch("entries", Entry.objects.select_related("member__player"))
    results = list(Result.objects.filter(pk__in=ids[:PAGE]).order_by("-at", "-id").prefetch_related(entries))
    for result in results:
        for side in result.sides:
            for entry in side:
                entry.member.ladder = ladder
    return Results(results, ids[PAGE - 1] if len(ids) > PAGE else None)

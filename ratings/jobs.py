"""The ladders' background work. Any number of processes may call `run_due`; the web process should not."""

from django.db import transaction

from core.leases import Lease, is_free
from ratings.models import Ladder, Recomputation
from ratings.models.ladder import today
from ratings.recomputation.claim import PATIENCE, Claim, Overtaken
from ratings.recomputation.late_lines import write_late_lines
from ratings.recomputation.past import read_past
from ratings.recomputation.standings import Target
from ratings.results.recording import turn_day


def run_due() -> bool:
    """Turns the day and recomputes each ladder that asks for it. True if there was anything to do.

    If a recomputation fails, its error is raised, and a later call tries again: see `core.leases`.
    """
    day = today()
    for pk in Ladder.objects.filter(as_of__lt=day).values_list("pk", flat=True):
        with transaction.atomic():
            turn_day(Ladder.objects.locked(pk), day)
    unsure = Recomputation.objects.exclude(lease="", due=0).only("ladder", "lease", "attempts", "due")
    taken = {request.ladder_id for request in unsure if not is_free(request, PATIENCE)}
    waiting = Recomputation.objects.exclude(ladder__in=taken).order_by("pk").values_list("ladder", flat=True)
    worked = False
    for pk in dict.fromkeys(waiting):
        with Lease() as lease:
            if claim := Claim.take(pk, lease):
                recompute_claimed(claim)
                worked = True
    return worked


def recompute_claimed(claim: Claim) -> None:
    try:
        past = read_past(claim.ladder, claim.newest_result)
        write_late_lines(claim, past)
        Target(claim, past).write()
    except Overtaken:
        claim.release()

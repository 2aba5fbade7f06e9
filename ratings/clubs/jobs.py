"""The clubs' background work: previews, imports, undoing them, and tuning."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from ratings.clubs.imports.running import Run
from ratings.clubs.models import Import, Tuning
from ratings.clubs.tuning import preview_tuning
from ratings.engine import ResultError

DRAFT_LIFE = timedelta(days=1)
TUNING_LEASE = timedelta(minutes=30)


def run_clubs() -> bool:
    """Does one job, if any is waiting. Any number of processes may call it."""
    return run_imports() or _run_tuning()


def run_imports() -> bool:
    free = Q(leased_until=None) | Q(leased_until__lt=timezone.now())
    forgotten = Import.objects.filter(state=Import.State.PREVIEW, at__lt=timezone.now() - DRAFT_LIFE)
    if forgotten.exists():
        forgotten.delete()
    waiting = Import.objects.filter(free, state__in=[Import.State.READING, *Import.BUSY])
    for job in waiting.order_by("pk").select_related("ladder"):
        if run := Run.take(job):
            run.carry_on()
            return True
    return False


def _run_tuning() -> bool:
    free = Q(leased_until=None) | Q(leased_until__lt=timezone.now())
    waiting = Tuning.objects.filter(free, preview__isnull=True)
    tuning = waiting.order_by("pk").first()
    if not (tuning and waiting.filter(pk=tuning.pk).update(leased_until=timezone.now() + TUNING_LEASE)):
        return False
    preview = {"problem": "Tuning failed. The site's log says why."}
    try:
        preview = preview_tuning(tuning.ladder, tuning.preset)
    except ResultError as error:
        preview = {"problem": str(error)}
    finally:
        # The row has gone if the settings changed meanwhile.
        Tuning.objects.filter(pk=tuning.pk).update(preview=preview)
    return True

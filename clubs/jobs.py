"""The clubs' background work: previews, imports, undoing them, and tuning."""

import ctypes
import gc
from datetime import timedelta

from django.utils import timezone

from clubs.imports.running import Run
from clubs.models import Import, Tuning
from clubs.sentences import Problem
from clubs.tuning import preview_tuning
from core.leases import Lease, do_next
from core.wording import NOTHING
from ratings.engine import ResultError

DRAFT_LIFE = timedelta(days=1)
# In seconds, for a holder that is not known to be gone. Tuning is one long step.
IMPORT_PATIENCE, TUNING_PATIENCE = 120, 1800


def run_clubs() -> bool:
    """Does one job, if any is waiting. Any number of processes may call it."""
    tunings = Tuning.objects.filter(preview__isnull=True).order_by("pk")
    return run_imports() or do_next(tunings, TUNING_PATIENCE, _tune)


def run_imports() -> bool:
    forgotten = Import.objects.filter(state=Import.State.PREVIEW, at__lt=timezone.now() - DRAFT_LIFE)
    if forgotten.exists():
        forgotten.delete()
    waiting = Import.objects.filter(state__in=[Import.State.READING, *Import.BUSY])
    return do_next(waiting.order_by("pk").select_related("ladder"), IMPORT_PATIENCE, _import)


def _import(job: Import, lease: Lease) -> None:
    Run(job, lease).carry_on()
    _give_memory_back()


def _give_memory_back() -> None:
    """A file takes hundreds of megabytes for a moment, and glibc would keep them for the worker's life."""
    gc.collect()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def _tune(tuning: Tuning, _: Lease) -> None:
    preview, problem = {}, Problem.NOT_TUNED()
    try:
        preview, problem = preview_tuning(tuning.ladder, tuning.preset), NOTHING
    except ResultError as error:
        problem = Problem.REFUSED(message=str(error))
    finally:
        # The row has gone if the settings changed meanwhile.
        Tuning.objects.filter(pk=tuning.pk).update(preview=preview, problem=problem)

"""What an organiser asks of an import. The worker does the work. Call these under the ladder's lock."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Q, Sum
from django.db.models.functions import Length
from django.utils import timezone

from clubs.imports.answers import Answers
from clubs.models import Import, ImportFile
from clubs.sentences import Log
from core.leases import released
from core.refusals import Refusal
from ratings.models import Ladder, Player

MAX_UPLOAD = 20_000_000
MAX_FILES = 3
# Five times all the international football ever played.
MAX_ENTRIES = 500_000
# Keys are free, so all of them together may use only this many times as much.
SHARES = 10
State = Import.State


def upload(ladder: Ladder, actor: Player, file: UploadedFile) -> Import:
    """An organiser has one draft on a ladder at a time."""
    if (file.size or 0) > MAX_UPLOAD:
        raise Refusal(
            f"The file is larger than {MAX_UPLOAD / 1e6:g} MB, the limit. "
            "Split it, or ask the host to import it."
        )
    ladder.imports.filter(actor=actor, state__in=Import.DRAFT).delete()
    waiting = Import.objects.filter(actor=actor, file__isnull=False).values_list("ladder__name", flat=True)
    if len(waiting) >= MAX_FILES:
        raise Refusal(
            f"You have {MAX_FILES} files waiting, which is the limit. "
            f"Import or discard one of those on {', '.join(waiting)}."
        )
    stored = ImportFile.objects.aggregate(size=Sum(Length("data"), default=0))["size"]
    if stored >= SHARES * MAX_FILES * MAX_UPLOAD:
        raise Refusal("This site has too many files waiting to be imported. Try again tomorrow.")
    job = ladder.imports.create(actor=actor, filename=file.name or "")
    ImportFile.objects.create(job=job, data=file.read())
    return job


def read_again(job: Import, options: dict[str, Any]) -> None:
    headers = {"headers": job.preview.get("headers", [])}
    _move(job, Import.DRAFT, State.READING, options=options, choices={}, problem="", preview=headers)


def answer(job: Import, answers: Answers) -> None:
    """Other names may make other rows new, so the worker counts again."""
    if "results" not in job.preview or job.state not in Import.DRAFT:
        raise Refusal("That import has moved on since you saw it.")
    if answers.same != Answers(**job.choices).same:
        _move(job, Import.DRAFT, State.READING)
    Import.objects.filter(pk=job.pk).update(choices=asdict(answers))


def confirm(job: Import, actor: Player, answers: Answers) -> None:
    if "results" not in job.preview:
        raise Refusal("This file can't be imported as it stands.")
    if job.preview.get("bad") and not answers.skip_bad_rows:
        raise Refusal("Mend the file's bad rows and bring it again, or tick the box that leaves them out.")
    refuse_if_busy(job.ladder)
    _move(
        job, Import.DRAFT, State.WRITING, actor=actor, choices=asdict(answers), problem="", at=timezone.now()
    )


def undo(job: Import, actor: Player | None) -> None:
    refuse_if_busy(job.ladder)
    _move(job, [State.DONE], State.UNDOING)
    job.log(Log.IMPORT_UNDONE, actor)


def refuse_if_busy(ladder: Ladder) -> None:
    if ladder.imports.filter(state__in=Import.BUSY).exists():
        raise Refusal("An import is running on this ladder. Try again when it has finished.")


def refuse_past_quota(job: Import, entries: int) -> None:
    uploaded = Import.objects.filter(actor__isnull=False, state__in=Import.STORED).exclude(pk=job.pk)
    used = uploaded.aggregate(
        all=Sum("entries", default=0), own=Sum("entries", filter=Q(actor=job.actor), default=0)
    )
    if used["all"] + entries > SHARES * MAX_ENTRIES:
        raise Refusal("This site has no room for so many more uploaded results. Ask the host to import them.")
    left = max(0, MAX_ENTRIES - used["own"])
    if entries > left:
        raise Refusal(
            f"The new results name players {entries:,} times. One organiser's imports may do so "
            f"{MAX_ENTRIES:,} times in all, and you have {left:,} left. "
            "Undo an import, or ask the host to import this one."
        )


def _move(job: Import, old: Sequence[str], new: str, **changes: Any) -> None:
    if not Import.objects.filter(pk=job.pk, state__in=old).update(state=new, **released(), **changes):
        raise Refusal("That import has moved on since you saw it.")
    job.refresh_from_db()

"""What an organiser asks of an import. The worker does the work. Call these under the ladder's lock."""

from typing import Any

from django.utils import timezone

from ratings.clubs.errors import Refused
from ratings.clubs.models import Import, ImportFile
from ratings.models import Ladder, Player

MAX_UPLOAD = 20 * 2**20
State = Import.State


def upload(ladder: Ladder, actor: Player, filename: str, data: bytes) -> Import:
    """An organiser has one draft at a time."""
    ladder.imports.filter(actor=actor, state__in=Import.DRAFT).delete()
    job = ladder.imports.create(actor=actor, filename=filename)
    ImportFile.objects.create(job=job, data=data)
    return job


def read_again(job: Import, options: dict[str, Any]) -> None:
    headers = {"headers": job.preview.get("headers", [])}
    _move(job, State.PREVIEW, State.READING, options=options, problem="", preview=headers)


def confirm(job: Import, actor: Player, choices: dict[str, Any]) -> None:
    if "results" not in job.preview:
        raise Refused("This file can't be imported as it stands.")
    refuse_if_busy(job.ladder)
    _move(job, State.PREVIEW, State.WRITING, actor=actor, choices=choices, problem="", at=timezone.now())


def undo(job: Import, actor: Player | None) -> None:
    refuse_if_busy(job.ladder)
    _move(job, State.DONE, State.UNDOING)
    job.ladder.log.create(actor=actor, text=f"Undid the import of “{job}”, with its {job.added:,} results.")


def refuse_if_busy(ladder: Ladder) -> None:
    if ladder.imports.filter(state__in=Import.BUSY).exists():
        raise Refused("An import is running on this ladder. Try again when it has finished.")


def _move(job: Import, old: str, new: str, **changes: Any) -> None:
    if not Import.objects.filter(pk=job.pk, state=old).update(state=new, leased_until=None, **changes):
        raise Refused("That import has moved on since you saw it.")
    job.refresh_from_db()

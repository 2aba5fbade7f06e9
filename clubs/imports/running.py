"""Carrying out an import. It is written in many short steps, so that the site's other writers get their turn,
and yet it is all or nothing: the ladder's recomputation is held back until the last step, and an import that
fails or loses its process is erased before the hold is lifted."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Min

from clubs.imports import drafts, writing
from clubs.imports.answers import Answers
from clubs.imports.plan import Plan, imports_on
from clubs.imports.preview import preview_of
from clubs.imports.reading import Options, read_for, to_remember
from clubs.models import Import, ImportFile
from clubs.sentences import Log, Problem
from core.leases import NEVER, Lease
from core.refusals import Refusal
from core.wording import NOTHING, Sentence
from ratings.models import Entry, Kind, Ladder, Result
from ratings.sentences import Note
from ratings.sheets import ROLES, EncodingError, Sheet, SheetError
from ratings.sheets.errors import rows_named
from ratings.standings.short_transactions import ShortTransactions

REMEDIES = {"max_entries": "Split it, or ask the host to import it."}
# All but the lease's own columns, of which the job in hand has the values from before it was taken.
PROGRESS = [field.name for field in Import._meta.fields if field.editable and not field.primary_key]
State = Import.State
logger = logging.getLogger(__name__)


class Run:
    """One process's work on an import, for as long as the import names its lease."""

    def __init__(self, job: Import, lease: Lease) -> None:
        self.job, self.lease, self.transactions = job, lease, ShortTransactions(job.ladder_id)

    @staticmethod
    @transaction.atomic
    def begin(ladder: Ladder, filename: str, plan: Plan, options: Options, lease: Lease) -> "Run":
        """For a file that this process has read."""
        drafts.refuse_if_busy(Ladder.objects.locked(ladder.pk))
        if plan.follows != imports_on(ladder):
            raise Refusal("Another import changed the ladder meanwhile. Try again.")
        job = ladder.imports.create(
            filename=filename[:255], state=State.WRITING, options=options, lease=lease.renewed()
        )
        return Run(job, lease)

    @contextmanager
    def step(self) -> Iterator[Ladder]:
        job = self.job
        with self.transactions.step() as ladder:
            if not self.lease.renew(ladder.imports.filter(pk=job.pk, state=job.state)):
                raise Refusal("The import was replaced, or another process took it over.")
            yield ladder
            job.save(update_fields=PROGRESS)

    def carry_on(self) -> None:
        """Does whatever the import is waiting for."""
        job = self.job
        if job.state == State.UNDOING:
            self._erase()
        elif job.lease:  # Its last holder never finished.
            self._erase(Problem.INTERRUPTED())
        elif job.state == State.READING:
            self._preview()
        else:
            try:
                plan = Plan(job.ladder, self._read(), Answers(**job.choices))
                plan.refuse_bad_rows()
                drafts.refuse_past_quota(job, plan.entries)
            except (SheetError, Refusal) as error:
                self._erase(Problem.REFUSED(message=str(error)))
            else:
                self.write(plan)

    def write(self, plan: Plan) -> None:
        job = self.job
        job.entries = plan.entries
        bad, doubts = sorted(fault.row for fault in plan.faults), sorted(plan.doubts)
        left_out = {why: rows_named(rows) for why, rows in {"bad": bad, "doubts": doubts}.items() if rows}
        try:
            first = self._hold(Note.IMPORTED, next((result.when for result in plan), None))
            writing.write(job, plan, self.step)
            with self.step():
                # With no earlier ratings to correct, all that the lines leave unexplained is recalibration.
                self._release(**({"kind": Kind.RECALIBRATION, "note": Note.CALIBRATED()} if first else {}))
                digest = {"digest": plan.digest} if plan.digest else {}
                job.options = to_remember(plan.sheet, job.options) | digest | {"zone": plan.ladder.zone}
                job.state, job.preview, job.choices = State.DONE, {"left_out": left_out}, {}
                ImportFile.objects.filter(job=job).delete()
                job.log(Log.IMPORTED, job.actor)
        except Refusal:
            raise
        except BaseException:
            job.refresh_from_db()
            if job.state == State.WRITING and job.lease.startswith(self.lease.token):
                self._erase(Problem.INTERRUPTED())
            raise

    def _read(self) -> Sheet:
        job = self.job
        data = bytes(ImportFile.objects.get(job=job).data)
        # A file may repeat all that the ladder has. Beyond that, reading stops where it passes the quota.
        room = drafts.MAX_ENTRIES + Entry.objects.filter(member__ladder=job.ladder).count()
        return read_for(job.ladder, data, job.options, max_bytes=drafts.MAX_UPLOAD, max_entries=room)

    def _preview(self) -> None:
        job, problem = self.job, NOTHING
        preview: dict[str, Any] = {"headers": job.preview.get("headers", []), "roles": list(ROLES)}
        try:
            sheet = self._read()
            preview |= {"headers": sheet.headers, "columns": sheet.columns}
            plan = Plan(job.ladder, sheet, Answers(Answers(**job.choices).same))
            drafts.refuse_past_quota(job, plan.entries)
            preview |= preview_of(plan)
            # Names that have been ticked are no longer lookalikes, but their ticks must stay.
            preview["alike"] = job.preview.get("alike", preview["alike"])
            plan.refuse_bad_rows()
        except SheetError as error:
            said = f"{getattr(error, 'problem', error)} {REMEDIES.get(error.option, '')}"
            problem = Problem.REFUSED(message=said.strip())
            preview |= {"headers": error.headers or preview["headers"], "asks": error.option}
            if isinstance(error, EncodingError):
                preview["encodings"] = list(error.samples.items())
        except Refusal as error:
            problem = Problem.REFUSED(message=str(error))
        except Exception:
            logger.exception("Import %s could not be read.", job.pk)
            problem = Problem.UNREADABLE()
        self.lease.held(Import.objects.filter(pk=job.pk)).update(
            state=State.PREVIEW, preview=preview, problem=problem
        )

    def _erase(self, problem: Sentence = NOTHING) -> None:
        job = self.job
        if job.state == State.UNDOING:
            own = job.ladder.results.filter(pk__gte=job.spans[0][0]) if job.spans else Result.objects.none()
            self._hold(Note.IMPORT_UNDONE, own.aggregate(first=Min("at"))["first"])
        if job.hold_id:
            writing.erase(job, self.step)
        with self.step():
            self._release()
            job.state = State.PREVIEW if ImportFile.objects.filter(job=job).exists() else State.UNDONE
            job.problem, job.added = problem, 0 if problem else job.added

    def _hold(self, note: Note, since: datetime | None) -> bool:
        """A request that is never due keeps recomputations off, and stops one that is under way.

        True if the ladder has no results.
        """
        with self.step() as ladder:
            if not self.job.hold_id:
                said = note(file=self.job.quoted())
                self.job.hold = ladder.recomputations.create(
                    kind=Kind.CORRECTION, note=said, due=NEVER, since=since and since.date()
                )
            return not ladder.results.exists()

    def _release(self, **changes: object) -> None:
        self.job.ladder.recomputations.filter(pk=self.job.hold_id or 0).update(due=0, **changes)
        self.job.hold = None

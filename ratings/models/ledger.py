from functools import cached_property
from typing import Any

from django.db import models
from django.utils import timezone

from core.models import Job
from core.wording import SentenceField
from ratings.engine import Change, Comparison, Rating
from ratings.models.ladder import Ladder
from ratings.models.member import Member
from ratings.models.result import Result


class Kind(models.TextChoices):
    RESULT = "result", "Result"
    SUPERSEDED = "superseded", "Result as first entered"
    REVERSAL = "reversal", "Correction"
    MONTH = "month", "Month's balance"
    SEASON = "season", "Season reset"
    SETTINGS = "settings", "Change of settings"
    VOID = "void", "Voided result"
    CORRECTION = "correction", "Results rated again"
    RECALIBRATION = "recalibration", "Recalibration"


class LedgerLine(models.Model):
    """One reason why a member's rating differs from the starting rating.

    A ledger is in order of id, which is the order of posting: a late result comes after those entered sooner.
    """

    member = models.ForeignKey(Member, models.CASCADE, related_name="ledger", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    at = models.DateTimeField(help_text="When it happened, which may be long before it was posted.")
    change = models.FloatField()
    result = models.ForeignKey(Result, models.RESTRICT, null=True, related_name="lines")
    workings = models.JSONField(
        null=True, help_text="A result's arithmetic and, once it is corrected, its old length and sides."
    )
    day = models.DateField(null=True, help_text="Adjustments of one kind and day can share a line.")
    note = SentenceField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["member", "id"], name="line_in_order"),
            models.Index(fields=["member", "day"], condition=models.Q(day__isnull=False), name="line_of_day"),
            models.Index(fields=["kind", "id"], name="line_of_kind"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.change:+.1f}"

    @staticmethod
    def workings_of(change: Change) -> dict[str, Any]:
        comparisons = [comparison._asdict() for comparison in change.comparisons]
        return {"before": change.before, "after": change.after, "comparisons": comparisons}

    @cached_property
    def arithmetic(self) -> Change | None:
        if not self.workings:
            return None
        comparisons = tuple(Comparison(**comparison) for comparison in self.workings["comparisons"])
        return Change(Rating(*self.workings["before"]), Rating(*self.workings["after"]), comparisons)


class Recomputation(Job):
    """A reason to rate a ladder's history again. The row stays until a recomputation has covered it."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="recomputations")
    kind = models.CharField(max_length=16, choices=Kind)
    note = SentenceField(blank=True, help_text="Shown on the ledger lines that it causes.")
    result = models.ForeignKey(
        Result, models.SET_NULL, null=True, related_name="+", help_text="The one that calibrated somebody."
    )
    since = models.DateField(null=True, help_text="A club's results from this day on need new figures.")
    requested = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.get_kind_display()

from functools import cached_property

from django.db import models
from django.utils import timezone

from ratings.engine import Change, Comparison, Rating
from ratings.models.ladder import Ladder
from ratings.models.member import Member
from ratings.models.result import Result

CALIBRATION_NOTE = "A newcomer's strength became clearer, so their early results were rated again."


class Kind(models.TextChoices):
    RESULT = "result", "Result"
    SUPERSEDED = "superseded", "Result as first entered"
    MONTH = "month", "Month's balance"
    SEASON = "season", "Season reset"
    SETTINGS = "settings", "Change of settings"
    VOID = "void", "Voided result"
    CORRECTION = "correction", "Correction"
    RECALIBRATION = "recalibration", "Recalibration"


class LedgerLine(models.Model):
    """One reason why a member's rating differs from the starting rating."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="ledger", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    at = models.DateTimeField()
    change = models.FloatField()
    result = models.ForeignKey(Result, models.RESTRICT, null=True, related_name="lines")
    workings = models.JSONField(null=True, help_text="A result's arithmetic, as it was done at the time.")
    day = models.DateField(null=True, help_text="Adjustments of one kind and day share a line.")
    note = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["member", "at", "id"], name="line_of_member"),
            models.Index(fields=["kind", "id"], name="line_of_kind"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["member", "day", "kind"],
                condition=models.Q(day__isnull=False),
                name="line_once_a_day",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.change:+.1f}"

    @classmethod
    def of_result(cls, result: Result, member_id: int, change: Change) -> "LedgerLine":
        return cls(
            member_id=member_id,
            kind=Kind.RESULT,
            at=result.at,
            change=change.points,
            result=result,
            workings=cls.workings_of(change),
        )

    @staticmethod
    def workings_of(change: Change) -> dict[str, object]:
        comparisons = [comparison._asdict() for comparison in change.comparisons]
        return {"before": change.before, "after": change.after, "comparisons": comparisons}

    @cached_property
    def arithmetic(self) -> Change | None:
        if not self.workings:
            return None
        comparisons = tuple(Comparison(**comparison) for comparison in self.workings["comparisons"])
        return Change(Rating(*self.workings["before"]), Rating(*self.workings["after"]), comparisons)


class Recomputation(models.Model):
    """A reason to rate a ladder's history again. The row stays until a recomputation has covered it."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="recomputations")
    kind = models.CharField(max_length=16, choices=Kind)
    note = models.TextField(blank=True, help_text="Shown on the ledger lines that it causes.")
    requested = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    claim = models.UUIDField(null=True)
    claimed_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.get_kind_display()

"""What is worked out from a ladder's whole history for people to read, and can be worked out again."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from ratings.models.ladder import Ladder

LEASE = timedelta(minutes=5)
# Every margin and interval that the site shows reaches this many standard errors.
Z_95 = 1.96


class HistoryJob(models.Model):
    due = models.DateTimeField(default=timezone.now, help_text="No process starts on it sooner.")
    made = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    def claim(self) -> bool:
        """True for one process only. If that one fails, the job is due again when the lease ends."""
        now = timezone.now()
        return bool(type(self)._default_manager.filter(pk=self.pk, due__lte=now).update(due=now + LEASE))


class Snapshot(HistoryJob):
    """The standings at the end of a past day. It is deleted when the history up to that day changes."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="snapshots", db_index=False)
    day = models.DateField()
    table = models.BinaryField(default=b"", help_text="An array of standings, highest first.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "day"], name="snapshot_once")]

    def __str__(self) -> str:
        return f"Standings on {self.day}"


class Assessment(HistoryJob):
    """How well the ladder's ratings forecast its own results."""

    ladder = models.OneToOneField(Ladder, models.CASCADE, related_name="assessment")
    revision = models.BigIntegerField(default=-1, help_text="The ladder's revision that it describes.")
    findings = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Forecasts of {self.ladder}"

"""What is worked out from a ladder's whole history for people to read, and can be worked out again."""

from django.db import models

from core.models import Job
from ratings.models.ladder import Ladder


class HistoryJob(Job):
    made = models.DateTimeField(null=True)

    class Meta:
        abstract = True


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

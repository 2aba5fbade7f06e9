from django.db import models
from django.utils import timezone

from core.wording import SentenceField
from ratings.models import Ladder, Player


class LogLine(models.Model):
    """One change to a club's ladder, written in the transaction that makes it."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="log", db_index=False)
    actor = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", help_text="Empty for the host's commands."
    )
    at = models.DateTimeField(default=timezone.now)
    text = SentenceField()
    receipt = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="Stops a form that is sent twice counting twice."
    )

    class Meta:
        indexes = [models.Index(fields=["ladder", "id"], name="log_in_order")]

    def __str__(self) -> str:
        return str(self.text)

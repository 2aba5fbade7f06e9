"""The audit trail. A mistake is put right by a later row. Only `erasing` changes one, to remove a name."""

from typing import Any, NoReturn, TypeVar

from django.core.exceptions import PermissionDenied
from django.db import models

from core.wording import Sentence, SentenceField
from matches.models import ChainEntry
from moderation.models.cases import Case
from moderation.sentences import Reason
from ratings.models import Player

Row = TypeVar("Row", bound=models.Model)


def _refuse(*_: Any, **__: Any) -> NoReturn:
    raise PermissionDenied("The audit trail can't be changed.")


class Indelible(models.QuerySet[Row]):
    update = delete = _refuse


class Trail(models.Model):
    at = models.DateTimeField(auto_now_add=True)

    delete = _refuse

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if self.pk:
            _refuse()
        super().save(**options)


class Ruling(Trail):
    class Verdict(models.TextChoices):
        UPHOLD = "uphold", "Upheld"
        VOID = "void", "Voided"
        RESTORE = "restore", "Restored"
        ABORT = "abort", "Aborted"
        VOID_ALL = "void all", "Voided every result"

    case = models.OneToOneField(Case, models.PROTECT, related_name="ruling")
    moderator = models.ForeignKey(Player, models.PROTECT, related_name="rulings_made")
    verdict = models.CharField(max_length=10, choices=Verdict)
    reason = models.TextField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="rulings")
    """Who was sanctioned or renamed, or had every result voided."""
    renamed = models.BooleanField(default=False)
    entry = models.OneToOneField(ChainEntry, models.PROTECT, related_name="ruling")

    objects = Indelible.as_manager()
    KNOWN_BY = "case_id"

    def __str__(self) -> str:
        return f"Ruling on case {self.case_id}"

    @property
    def quoted_reason(self) -> Sentence:
        return Reason.RULED(ruling=self)


class SanctionQuerySet(Indelible["Sanction"]):
    def unlifted(self) -> "SanctionQuerySet":
        lifts = Sanction.objects.filter(
            player=models.OuterRef("player"), kind=Sanction.Kind.LIFT, pk__gt=models.OuterRef("pk")
        )
        return self.filter(~models.Exists(lifts))


class Sanction(Trail):
    class Kind(models.TextChoices):
        WARN = "warn", "Warned"
        MUTE = "mute", "Muted"
        SUSPEND = "suspend", "Suspended"
        BAN = "ban", "Banned"
        LIFT = "lift", "Sanctions lifted"
        TIME_OUT = "time-out", "Timed out"

    player = models.ForeignKey(Player, models.PROTECT, related_name="sanctions")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = SentenceField()
    until = models.DateTimeField(null=True)
    ruling = models.OneToOneField(Ruling, models.PROTECT, null=True, related_name="sanction")
    """None for a time-out, which is automatic, and for a ban made in the first release's admin."""

    objects = SanctionQuerySet.as_manager()

    def __str__(self) -> str:
        return self.get_kind_display()

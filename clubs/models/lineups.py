"""Results that are kept beside a ladder and don't count on it."""

from collections.abc import Sequence

from django.db import models

from ratings.models import Ladder, Member, Player, Result
from ratings.results.sides import Side


class Lineup(models.Model):
    at = models.DateTimeField()
    length = models.PositiveSmallIntegerField()
    teams = models.JSONField(help_text="For each side: its members' ids, its place and its points.")

    class Meta:
        abstract = True

    @staticmethod
    def teams_of(sides: Sequence[Side]) -> list[object]:
        return [[[member.pk for member in side.players], side.place, side.points] for side in sides]

    @property
    def member_ids(self) -> list[int]:
        return [pk for team, _, _ in self.teams for pk in team]

    @property
    def sides(self) -> list[Side]:
        members = Member.objects.in_bulk(self.member_ids)
        return [Side([members[pk] for pk in team], place, points) for team, place, points in self.teams]

    def substitute(self, old: Member, new: Member) -> None:
        if old.pk in self.member_ids:
            self.teams = [
                [[new.pk if pk == old.pk else pk for pk in team], *rest] for team, *rest in self.teams
            ]
            self.save(update_fields=["teams"])


class Report(Lineup):
    """A result that a member reported, until an opponent or an organiser answers."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="+")
    alike = models.PositiveIntegerField(
        default=1, help_text="How many matches like it somebody has said that there were, this one included."
    )

    def __str__(self) -> str:
        return f"Report {self.pk}"


class Confirmed(models.Model):
    """Marks a result that began as a report, and so may be dated a day out."""

    result = models.OneToOneField(Result, models.CASCADE, primary_key=True, related_name="confirmed")

    def __str__(self) -> str:
        return f"Result {self.pk} as reported"


class Original(Lineup):
    """A corrected result as it first stood, so that importing the uncorrected file again adds nothing."""

    result = models.OneToOneField(Result, models.CASCADE, primary_key=True, related_name="original")

    def __str__(self) -> str:
        return f"Result {self.pk} as first entered"

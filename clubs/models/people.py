from django.db import models

from ratings.models import Ladder, Member, Player


class Organiser(models.Model):
    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="organisers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="organising")
    founder = models.BooleanField(default=False)
    to_be_asked = models.BooleanField(
        default=False, editable=False, help_text="Nobody has been asked yet what this club plays."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "player"], name="organiser_once")]

    def __str__(self) -> str:
        return str(self.player)


class Alias(models.Model):
    """A member's former name or other spelling, which still finds them in a file or a form."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="aliases")
    key = models.TextField(db_index=True)
    job = models.ForeignKey(
        "Import", models.CASCADE, null=True, related_name="aliases", help_text="The import that added it."
    )

    class Meta:
        verbose_name_plural = "aliases"

    def __str__(self) -> str:
        return self.key


class Merged(models.Model):
    """The id of a member who was merged into another, so that their address still leads somewhere."""

    id = models.BigIntegerField(primary_key=True)
    member = models.ForeignKey(Member, models.CASCADE, related_name="merged")

    class Meta:
        verbose_name_plural = "merged members"

    def __str__(self) -> str:
        return f"Member {self.pk}"


class NameClaim(models.Model):
    """A player says that a member's name is theirs, and waits for an organiser."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="claims")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.player} as {self.member}"

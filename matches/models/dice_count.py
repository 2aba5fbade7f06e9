from django.db import models

from ratings.models import Player


class DiceCount(models.Model):
    """How often each roll, such as "31", has come up in finished matches. Opening rolls are left out."""

    player = models.OneToOneField(Player, models.CASCADE, null=True, related_name="dice")
    """None for the whole site."""
    own = models.JSONField(default=dict)
    against = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Dice of {self.player or 'the site'}"

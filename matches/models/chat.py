from django.db import models

from matches.models.match import Match
from ratings.models import Player


class ChatLine(models.Model):
    """Never signed or chained, so that it can be erased."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="chat")
    player = models.ForeignKey(Player, models.CASCADE, related_name="chat_lines")
    # The limit is on what is typed. Erasing a name can make a line longer.
    text = models.TextField(max_length=300)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Line {self.pk} in {self.match_id}"

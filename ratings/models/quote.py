from collections.abc import Sequence

from django.db import models

from ratings.models.ladder import Ladder
from ratings.models.member import Member


class Quote(models.Model):
    """Typed words that logs and ledgers refer to: a member's name as it then was, a reason, a file's name.

    They are kept here alone, so that taking a name out of every line is a change to these few rows.
    """

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="quotes")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="quotes")
    """Whose name it is."""
    text = models.TextField()

    def __str__(self) -> str:
        return self.text

    @staticmethod
    def names_of(members: Sequence[Member]) -> list["Quote"]:
        known = {(it.member_id, it.text): it for it in Quote.objects.filter(member__in=members)}
        return [
            known.get((it.pk, it.name)) or it.quotes.create(ladder_id=it.ladder_id, text=it.name)
            for it in members
        ]

    @staticmethod
    def name_of(member: Member) -> "Quote":
        return Quote.names_of([member])[0]

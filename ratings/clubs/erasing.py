"""A club's log, and the notes in its ledgers, speak of people by name."""

import re

from django.db.models import Q

from ratings.clubs.models import Alias, Club, NameClaim
from ratings.models import Ladder, LedgerLine, Player
from ratings.rewording import reword, whole_word


def forget(player: Player, blank: str) -> None:
    """For an account that is being closed. Its results stay, under the `blank` name."""
    members = list(player.members.exclude(name="").select_related("ladder").order_by("ladder"))
    for member in members:
        erase(member.ladder, member.name, whole_word(member.name), blank)
        member.name = blank
        member.save(update_fields=["name"])
    for club in Club.objects.filter(Q(members__player=player) | Q(organisers__player=player)).distinct():
        erase(club, player.name, whole_word(player.name), blank)
    Alias.objects.filter(member__in=members).delete()
    NameClaim.objects.filter(player=player).delete()


def erase(ladder: Ladder, text: str, pattern: re.Pattern[str], words: str) -> None:
    """Where `text` stands, and fits the pattern."""
    for rows, field in (
        (ladder.log, "text"),
        (ladder.recomputations, "note"),
        (LedgerLine.objects.filter(member__ladder=ladder), "note"),
    ):
        reword(rows.filter(**{f"{field}__contains": text}), field, pattern, words)

"""Taking an abusive name or remark off a club's public pages, or the club off the site."""

import re
import secrets

from ratings import names
from ratings.clubs.erasing import erase
from ratings.clubs.membership import rename_member
from ratings.models import Ladder, LedgerLine, Player, Result

STRUCK = "[removed]"
RESULTS_AT_A_TIME = 500


def strike(ladder: Ladder, admin: Player, text: str) -> None:
    """Call it under the ladder's lock. A member of that name keeps their results under another."""
    if member := ladder.members.filter(folded=names.fold(text)).first():
        text = member.name
        # Not a name that an organiser could foresee, and take first.
        rename_member(member, admin, f"Member {secrets.token_hex(3)}")
    erase(ladder, re.compile(re.escape(text)), STRUCK)
    ladder.log.create(actor=admin, text="Removed a name or a remark, as an admin.")


def delete_club(ladder: Ladder) -> None:
    """Call it under the ladder's lock. Django's own cascade takes time in the square of the results."""
    LedgerLine.objects.filter(member__ladder=ladder).delete()
    while ids := list(ladder.results.values_list("pk", flat=True)[:RESULTS_AT_A_TIME]):
        Result.objects.filter(pk__in=ids).only("pk").delete()
    ladder.delete()

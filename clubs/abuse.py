"""Taking an abusive name or remark off a club's public pages."""

import re
import secrets

from clubs.erasing import erase
from clubs.membership import rename_member
from ratings import names
from ratings.models import Ladder, Player

STRUCK = "[removed]"


def strike(ladder: Ladder, admin: Player, text: str) -> None:
    """Call it under the ladder's lock. A member of that name keeps their results under another."""
    if member := ladder.members.filter(folded=names.fold(text)).first():
        text = member.name
        # Not a name that an organiser could foresee, and take first.
        rename_member(member, admin, f"Member {secrets.token_hex(3)}")
    erase(ladder, re.compile(re.escape(text)), STRUCK)
    ladder.log.create(actor=admin, text="Removed a name or a remark, as an admin.")

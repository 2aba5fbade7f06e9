"""A player's own data: taking a copy, and closing the account."""

import re
import secrets

from django.db import transaction
from django.db.models import Q

from lobby.challenges import show_out
from lobby.signin import require_no_match
from matches.backgammon import Refusal
from matches.models import Comfort, DiceTally
from ratings.amending import withhold
from ratings.clubs.models import Alias, NameClaim
from ratings.models import Entry, Ladder, LedgerLine, Player, Standing


class CannotClose(Refusal):
    pass


def data_of(player: Player) -> dict[str, object]:
    """Fields are named one by one, so that nothing about anyone else, and no unrevealed link, can slip in."""
    own = {"member__player": player}
    tables = {
        "matches": player.seats.values("match", "side", "match__length", "match__created", "match__ending"),
        "standings": Standing.objects.filter(**own).values(
            "ladder__name", "member__name", "rating", "rd", "games"
        ),
        "results": Entry.objects.filter(**own).values(
            "result", "result__match_id", "at", "place", "points", *Entry.RATINGS
        ),
        "ledger": LedgerLine.objects.filter(**own).values(
            "member__ladder__name", "at", "kind", "change", "note"
        ),
        "chat": player.chat_lines.values("match", "at", "text"),
        "table_settings": Comfort.objects.filter(player=player).values(),
        "dice": DiceTally.objects.filter(player=player).values("own", "against"),
        "uploads": player.uploads.values("id", "title", "created"),
        "clubs_organised": player.organising.values("ladder__name"),
        "reports_written": player.reports.values("at", "kind", "text"),
        "lapses": player.lapses.values("match", "at", "kind"),
        "sanctions": player.sanctions.values("at", "kind", "until", "reason"),
    }
    heading = {"name": player.name, "key": player.pub, "joined": player.joined}
    return heading | {name: list(rows.order_by("pk")) for name, rows in tables.items()}


@transaction.atomic
def close_account(player: Player) -> None:
    """Records hold keys and no names, so they still verify, and opponents keep what they won and lost."""
    if player.has_usable_password():
        raise CannotClose("This account has a staff password. Ask an admin to remove it first.")
    # First, so that nobody can accept a challenge of theirs once the check has been made.
    show_out(player)
    require_no_match(player.pk)
    blank = f"Former player {secrets.token_hex(4).upper()}"
    members = list(player.members.order_by("ladder"))
    for member in members:
        _unname(member.ladder, member.name, blank)
    for ladder in Ladder.objects.filter(Q(members__in=members) | Q(organisers__player=player)).distinct():
        _unname(ladder, player.name, blank)
    for member in members:
        withhold(member, True)
        if member.name:
            member.name = blank
            member.save(update_fields=["name"])
    for rows in (
        Alias.objects.filter(member__in=members),
        Comfort.objects.filter(player=player),
        NameClaim.objects.filter(player=player),
        player.chat_lines.all(),
        player.notices.all(),
        player.uploads.all(),
    ):
        rows.delete()
    player.name, player.is_active = blank, False
    player.save(update_fields=["name", "is_active"])


def _unname(ladder: Ladder, name: str, blank: str) -> None:
    """A club's log, and the notes in its ledgers, speak of people by name."""
    if not name or ladder.is_online:
        return
    word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    for line in ladder.log.filter(text__contains=name):
        ladder.log.filter(pk=line.pk).update(text=word.sub(blank, line.text))
    noted = LedgerLine.objects.filter(member__ladder=ladder, note__contains=name)
    for note in set(noted.values_list("note", flat=True)):
        noted.filter(note=note).update(note=word.sub(blank, note))

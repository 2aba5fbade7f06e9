"""A player's own data: taking a copy, and closing the account."""

import secrets

from django.db import transaction
from django.db.models import Exists, F, OuterRef

from accounts.models import Handover, Passkey, SavedCode
from clubs.erasing import forget
from core.fanout import publish
from core.refusals import Refusal
from lobby.challenges import show_out
from matches.live.sockets import ACCOUNT
from matches.models import Comfort, DiceCount
from matches.play.starting import require_no_match
from ratings.models import Entry, LedgerLine, Player, Result, Standing
from ratings.results.amending import withhold


class CannotClose(Refusal):
    pass


def data_of(player: Player) -> dict[str, object]:
    """Fields are named one by one, so that nothing about anyone else, and no unrevealed link, can slip in."""
    own = {"member__player": player}
    voided = Exists(Result.objects.online().filter(match_id=OuterRef("match"), voided=True))
    tables = {
        "matches": player.seats.values(
            "match", "side", "match__length", "match__created", "match__ending", voided=voided
        ),
        "standings": Standing.objects.filter(**own).values(
            "ladder__name", "member__name", "rating", "rd", "games"
        ),
        "results": Entry.objects.filter(**own).values(
            "result", "result__match_id", "at", "place", "points", *Entry.RATINGS, voided=F("result__voided")
        ),
        "ledger": LedgerLine.objects.filter(**own).values(
            "member__ladder__name", "at", "kind", "change", "note"
        ),
        "chat": player.chat_lines.values("match", "at", "text"),
        "table_settings": Comfort.objects.filter(player=player).values(),
        "passkeys": player.passkeys.values(
            "site", "added", "used", "synced", "credential_id", "public_key", "locked_key"
        ),
        "recovery_code_saved": SavedCode.objects.filter(player=player).values("at"),
        "dice": DiceCount.objects.filter(player=player).values("own", "against"),
        "uploads": player.uploads.values("id", "title", "created"),
        "clubs_organised": player.organising.values("ladder__name"),
        "reports_written": player.reports.values("at", "kind", "text"),
        "lapses": player.quits.values("match", "at", "kind", "excused"),
        "sanctions": player.sanctions.values("at", "kind", "until", "reason"),
    }
    heading = {"name": player.name, "key": player.pub, "joined": player.joined, "status": player.status}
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
    for member in player.members.order_by("ladder"):
        withhold(member, True)
    forget(player, blank)
    kept = [model.objects.filter(player=player) for model in (Comfort, Passkey, SavedCode, Handover)]
    for rows in (*kept, player.chat_lines, player.notices, player.uploads):
        rows.all().delete()
    player.name, player.status = blank, Player.Status.CLOSED
    player.save(update_fields=["name", "status"])
    publish(f"{ACCOUNT}:{player.pk}")

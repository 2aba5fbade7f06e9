"""What a sanction stops a player from doing, and how they hear of it."""

from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from matches.backgammon import Refusal
from matches.live.fanout import RECONNECT, publish
from matches.models import Match
from matches.moderation.models import Sanction
from ratings.models import Player

Kind = Sanction.Kind
# Sent with `player`, once a sanction that keeps them out of the lobby is committed.
barred = Signal()

_FROM_LOBBY = (Kind.TIME_OUT, Kind.SUSPEND)
_FROM_CHAT = (Kind.MUTE, Kind.SUSPEND)
_WORDS: dict[str, str] = {
    Kind.WARN: "A moderator has warned you.",
    Kind.MUTE: "A moderator has muted you until {until}.",
    Kind.SUSPEND: "A moderator has suspended you from the lobby and chat until {until}.",
    Kind.BAN: "A moderator has banned this key.",
    Kind.LIFT: "A moderator has lifted your sanctions.",
    Kind.TIME_OUT: "You have a time-out from the lobby until {until}, but can still play the bots.",
}


class Sanctioned(Refusal):
    pass


def impose(sanction: Sanction) -> None:
    player = sanction.player
    if sanction.kind == Kind.BAN or (sanction.kind == Kind.LIFT and why_banned(player)):
        player.is_active = sanction.kind == Kind.LIFT
        player.save(update_fields=["is_active"])
    sanction.save()
    if sanction.kind != Kind.BAN:
        tell(player, describe(sanction))
    if sanction.kind in (*_FROM_LOBBY, Kind.BAN):
        # Only then, because the lobby's lock can't be taken while a match's is held.
        transaction.on_commit(lambda: barred.send(Sanction, player=player), robust=True)


def why_banned(player: Player) -> str:
    ban = player.sanctions.unlifted().filter(kind=Kind.BAN).last()
    return describe(ban) if ban else ""


def check_may_pair(player: Player) -> None:
    if reason := _in_force(player, _FROM_LOBBY):
        raise Sanctioned(reason)


def why_silenced(player: Player) -> str:
    return _in_force(player, _FROM_CHAT)


def describe(sanction: Sanction) -> str:
    until = sanction.until and f"{sanction.until.day} {sanction.until:%b %Y, %H:%M} UTC"
    return f"{_WORDS[sanction.kind].format(until=until)} Reason: {sanction.reason}"


def tell(player: Player, text: str, match: Match | None = None) -> None:
    player.notices.create(text=text, match=match)
    publish(f"player:{player.pk}")


def close_sockets_if_shut_out(instance: Player, **_: Any) -> None:
    """A socket is authenticated once, so it would outlive a ban, whether a moderator's or an admin's."""
    if not instance.is_active:
        publish(f"{RECONNECT}:{instance.pk}")


def _in_force(player: Player, kinds: tuple[Kind, ...]) -> str:
    running = player.sanctions.unlifted().filter(kind__in=kinds, until__gt=timezone.now())
    longest = running.order_by("until").last()
    return describe(longest) if longest else ""

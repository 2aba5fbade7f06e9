"""Passing a key to another device. A QR code of the key itself would live on in histories and photos."""

from django.db import transaction

from accounts.models import Handover
from core.refusals import Refusal
from core.uptime import site_time
from ratings.models import Player

MINUTES = 10


class NoHandover(Refusal):
    pass


def leave(player: Player, ticket: str, locked_key: str) -> None:
    """Takes the place of the player's last one."""
    fields = {"ticket": ticket, "locked_key": locked_key, "expires": site_time() + MINUTES * 60_000}
    Handover.objects.update_or_create(fields, player=player)


@transaction.atomic
def collect(ticket: str) -> str:
    handover = Handover.objects.select_for_update().filter(ticket=ticket, expires__gt=site_time()).first()
    if handover is None:
        raise NoHandover("That QR code has been used or is too old. Show a new one on your other device.")
    handover.delete()
    return handover.locked_key


def forget_uncollected() -> None:
    Handover.objects.filter(expires__lte=site_time()).delete()

"""A name that is given up, by closing the account or by renaming, goes from what was written about it."""

import re
from collections.abc import Collection
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q

from core.bulk import substitute
from matches.models import ChatLine
from moderation.models import Case, Concern, Ruling
from ratings.models import Player, Quote
from ratings.models.ladder import ONLINE

ERASED = "[former name]"


def erase_if_renamed(instance: Player, raw: bool, update_fields: Collection[str] | None, **_: Any) -> None:
    if raw or not instance.pk or (update_fields is not None and "name" not in update_fields):
        return
    before = Player.objects.filter(pk=instance.pk).exclude(name=instance.name).first()
    if not before:
        return
    if instance.status == Player.Status.CLOSED:
        # A closed account takes its own words with it.
        before.reports.update(text="")
    if not before.is_guest:
        erase_name(before)


@transaction.atomic
def erase_name(player: Player) -> None:
    """A name can be an ordinary word, and anyone can take one and give it up. So nothing older than the
    account is touched, and in other people's cases it counts only as it was spelt, if that looks like a name.
    """
    like_a_name = not (player.name.islower() and player.name.replace(" ", "").isalpha())
    word = rf"(?<!\w){re.escape(player.name)}(?!\w)"
    exactly, any_case = re.compile(word), re.compile(word, re.IGNORECASE)
    named = Concern.objects.filter(about=player).values("case")
    own = Case.objects.filter(Q(player=player) | Q(match__in=player.seats.values("match")) | Q(pk__in=named))
    for typed, field in (Concern.objects.exclude(text=""), "text"), (Ruling.objects.all(), "reason"):
        since = typed.filter(at__gte=player.joined)
        substitute(since.filter(case__in=own), field, any_case, ERASED)
        if like_a_name:
            substitute(since.exclude(case__in=own), field, exactly, ERASED)
    substitute(ChatLine.objects.filter(match__in=player.seats.values("match")), "text", any_case, ERASED)
    substitute(LogEntry.objects.filter(object_repr__contains=player.name), "object_repr", exactly, "…")
    if like_a_name:
        # The first release's notices and notes that no ruling accounts for.
        substitute(Quote.objects.filter(ladder__slug=ONLINE), "text", exactly, ERASED)

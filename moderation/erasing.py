"""A name that is given up, by closing the account or by renaming, goes from what was written about it."""

import re
from collections.abc import Collection
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q

from accounts.models import Notice
from matches.models import ChatLine
from moderation.models import Case, Concern, Ruling, Sanction
from ratings.models import Kind, Ladder, LedgerLine, Player
from ratings.results.amending import recompute
from ratings.rewording import reword, whole_word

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
    exactly, any_case = whole_word(player.name), whole_word(player.name, re.IGNORECASE)
    named = Concern.objects.filter(about=player).values("case")
    involved = Q(player=player) | Q(match__in=player.seats.values("match")) | Q(pk__in=named)
    own = set(Case.objects.filter(involved).values_list("pk", flat=True))

    def erased(text: str, case: int) -> str:
        if case in own:
            return any_case.sub(ERASED, text)
        return exactly.sub(ERASED, text) if like_a_name else text

    written = Concern.objects.filter(at__gte=player.joined).exclude(text="")
    for pk, case, text in written.values_list("pk", "case", "text"):
        if (new := erased(text, case)) != text:
            Concern.objects.filter(pk=pk).update(text=new)
    for pk, case, reason in Ruling.objects.filter(at__gte=player.joined).values_list("pk", "case", "reason"):
        if (new := erased(reason, case)) != reason:
            _change_reason(pk, reason, new)
    reword(ChatLine.objects.filter(match__in=player.seats.values("match")), "text", any_case, ERASED)
    reword(LogEntry.objects.filter(object_repr__contains=player.name), "object_repr", exactly, "…")


def _change_reason(ruling: int, old: str, new: str) -> None:
    """The one change that the trail allows. Every copy of a reason ends a line, after a colon."""
    Ruling._base_manager.filter(pk=ruling).update(reason=new)
    Sanction._base_manager.filter(ruling=ruling).update(reason=new)
    quoted = re.compile(rf"(?<=: ){re.escape(old)}$", re.MULTILINE)
    ladder = Ladder.objects.locked(Ladder.objects.online().pk)
    reword(Notice.objects.filter(text__endswith=old), "text", quoted, new)
    lines = LedgerLine.objects.filter(
        kind__in=(Kind.VOID, Kind.CORRECTION, Kind.SETTINGS), member__ladder=ladder
    )
    reword(lines.filter(note__contains=old), "note", quoted, new)
    if reword(ladder.recomputations.filter(note__contains=old), "note", quoted, new):
        # One that is under way has read the old words, and a newer request makes it start again.
        recompute(ladder, "")

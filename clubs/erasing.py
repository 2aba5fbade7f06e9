"""Taking a name or a remark out of what a club's log and ledgers quote."""

import secrets
from collections.abc import Iterable

import regex

from clubs.membership import rename_member
from clubs.models import Alias, Club, LogLine
from clubs.sentences import Log
from core.bulk import substitute
from core.wording import REMOVED
from ratings.folding import fold, name_key
from ratings.models import Ladder, Player, Quote


def forget(player: Player, blank: str, **_: object) -> None:
    """For an account that is being closed. Its results stay, under the `blank` name."""
    members = player.members.exclude(name="")
    aliases = Alias.objects.filter(member__in=members)
    # Whoever has changed a club was once let into it. Anybody else could take a name to blot out a word.
    clubs = {
        *members.values_list("ladder", flat=True),
        *player.organising.values_list("ladder", flat=True),
        *LogLine.objects.filter(actor=player).values_list("ladder", flat=True).distinct(),
    }
    for club in Club.objects.filter(pk__in=clubs).order_by("pk"):
        member = members.filter(ladder=club).first()
        names = [player.name, member.name] if member else [player.name]
        former = list(aliases.filter(member=member).values_list("key", flat=True))
        others = club.members.exclude(player=player).values_list("name", flat=True)
        substitute(club.quotes.filter(member=None), "text", _naming(names, former, others), blank)
    Quote.objects.filter(member__in=members).update(text=blank)
    for member in members:
        member.name = blank
        member.save(update_fields=["name"])


def strike(ladder: Ladder, admin: Player, text: str) -> None:
    """For an abusive name or remark, under the ladder's lock. A member of that name is given another."""
    if member := ladder.members.filter(folded=fold(text)).first():
        text = member.name
        # Not a name that an organiser could foresee, and take first.
        rename_member(member, admin, f"Member {secrets.token_hex(3)}")
    substitute(ladder.quotes.all(), "text", regex.compile(regex.escape(text)), REMOVED)
    ladder.log.create(actor=admin, text=Log.STRUCK())


def _naming(names: list[str], former: list[str], others: Iterable[str]) -> "regex.Pattern[str]":
    """Finds whole words, but not within somebody else's name. `former` names are keys."""
    keys = [*map(name_key, names), *former]
    spared = [name for name in others if any(each in name_key(name) for each in keys)]
    choices = {it: f"(?fi:{regex.escape(it)})".replace("'", "['’]") for it in former}
    choices |= {it: regex.escape(it) for it in names}
    choices |= {it: rf"{regex.escape(it)}(?!\w)(*SKIP)(*FAIL)" for it in spared}
    longest_first = "|".join(choices[it] for it in sorted(choices, key=len, reverse=True))
    return regex.compile(rf"(?<!\w)(?:{longest_first})(?!\w)")

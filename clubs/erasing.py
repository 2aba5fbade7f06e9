"""A club's log, and the notes in its ledgers, speak of people by name."""

from collections.abc import Iterable

import regex

from clubs.models import Alias, Club, LogLine
from clubs.spelling import key
from ratings.models import Ladder, LedgerLine, Player
from ratings.rewording import Pattern, reword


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
        erase(club, _naming(names, former, others), blank)
    for member in members:
        member.name = blank
        member.save(update_fields=["name"])


def erase(ladder: Ladder, pattern: Pattern, words: str) -> None:
    reword(ladder.log.all(), "text", pattern, words)
    reword(ladder.recomputations.all(), "note", pattern, words)
    reword(LedgerLine.objects.filter(member__ladder=ladder).exclude(note=""), "note", pattern, words)


def _naming(names: list[str], former: list[str], others: Iterable[str]) -> Pattern:
    """Finds whole words, but not within somebody else's name or `{player}`. `former` names are keys."""
    keys = [*map(key, names), *former]
    spared = [name for name in others if any(each in key(name) for each in keys)]
    choices = {it: f"(?fi:{regex.escape(it)})".replace("'", "['’]") for it in former}
    choices |= {it: regex.escape(it) for it in names}
    choices |= {it: rf"{regex.escape(it)}(?!\w)(*SKIP)(*FAIL)" for it in spared}
    longest_first = "|".join(choices[it] for it in sorted(choices, key=len, reverse=True))
    return regex.compile(rf"(?<![\w{{])(?:{longest_first})(?!\w)")

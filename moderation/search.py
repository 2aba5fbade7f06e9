"""Which matches and players a moderator means by what they typed or pasted."""

import re

from django.db.models import F, Q, QuerySet
from django.db.models.lookups import Exact

from matches.models import Match
from ratings import names
from ratings.folding import fold
from ratings.models import Member, Player
from ratings.models.findable import called

MOST_FOUND = 10


def meant_by(text: str) -> list[Match | Player]:
    """Those that it leaves in no doubt: by a whole name, or by an id or a key anywhere in an address."""
    words = re.findall(r"[A-Za-z0-9]+", text)
    members = Member.objects.filter(pk__in=re.findall(r"/member/([0-9]{1,18})\b", text))
    addressed = Q(pub__in=[word.lower() for word in words]) | Q(pk__in=[it.player_id for it in members])
    found = [*Match.objects.filter(pk__in=words).defer("state"), *_people().filter(addressed)]
    return list(dict.fromkeys(filter(None, [*found, called(_people(), text)])))


def found_by(text: str) -> list[Match | Player]:
    """Then those with it in their name. One more than `MOST_FOUND` says that there are others."""
    # A guest has no plain name. They come last, being many and much alike.
    holding = _people().filter(Q(plain__contains=text) | Q(folded__contains=fold(text)))
    partly = (
        holding.order_by(Exact(F("plain"), ""), "plain", "pk")[: MOST_FOUND + 1] if names.plain(text) else ()
    )
    return list(dict.fromkeys([*meant_by(text), *partly]))[: MOST_FOUND + 1]


def _people() -> QuerySet[Player]:
    return Player.objects.filter(bot_level=None)

"""Which member a typed name means, and which names may be one person's."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

from clubs.models import Alias
from ratings.folding import name_key
from ratings.models import Ladder

NAMES_PER_QUERY = 2000
# Among shorter names, such as Ann and Dan, one letter is all the difference there is.
SHORTEST_WITH_A_TYPO = 4
LONGEST_WITH_A_TYPO = 30


def find_members(ladder: Ladder, typed: Iterable[str]) -> dict[str, int]:
    """The member's id for each name that has one, now or formerly."""
    keys = {name: name_key(name) for name in typed}
    wanted = list(set(keys.values()))
    ids: dict[str, int] = {}
    for start in range(0, len(wanted), NAMES_PER_QUERY):
        some = wanted[start : start + NAMES_PER_QUERY]
        ids.update(Alias.objects.filter(member__ladder=ladder, key__in=some).values_list("key", "member"))
        members = ladder.members.filter(folded__in={*some, *(each.replace("'", "’") for each in some)})
        ids.update((name_key(name), pk) for name, pk in members.values_list("name", "pk"))
    return {name: ids[each] for name, each in keys.items() if each in ids}


def lookalikes(new: Iterable[str], known: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each new name with any known or earlier name that differs only by accents, punctuation, the order of
    its words, one slip of the finger, or a shortened surname. The time grows with the names, not the pairs.
    """
    seen: dict[str, list[str]] = defaultdict(list)
    for name, asked in [*((name, False) for name in known), *((name, True) for name in new)]:
        offers, seeks = _forms(name)
        if asked:
            alike = dict.fromkeys(other for form in seeks for other in seen.get(form, [])[:3])
            yield from ((name, other) for other in alike)
        for form in offers:
            seen[form].append(name)


def _forms(name: str) -> tuple[list[str], list[str]]:
    """The forms under which a name is filed, and those under which its lookalikes would be."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name_key(name)) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", bare)
    joined = "".join(words)
    shared = [joined, "".join(sorted(words))]
    if SHORTEST_WITH_A_TYPO <= len(joined) <= LONGEST_WITH_A_TYPO:
        # Not the first letter, which is seldom mistyped, nor a lone initial, nor a number.
        end = len(joined) - (len(words[-1]) == 1)
        shared += [joined[:at] + joined[at + 1 :] for at in range(1, end) if not joined[at].isdigit()]
    if len(words) == 1:
        return [*shared, f"only {joined}"], [*shared, f"begins {joined}"]
    if len(words) != 2 or not joined.isalpha():
        return shared, shared
    (first, last), short = words, f"{words[0]} {words[1][0]}"
    mine, theirs = ("initial", "full") if len(last) == 1 else ("full", "initial")
    return [*shared, f"begins {first}", f"{mine} {short}"], [*shared, f"only {first}", f"{theirs} {short}"]

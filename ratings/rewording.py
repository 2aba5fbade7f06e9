"""Taking a name out of texts that were written with it."""

import re
from typing import Any, TypeAlias

import regex
from django.db.models import QuerySet

from core import bulk

Pattern: TypeAlias = "re.Pattern[str] | regex.Pattern[str]"


def whole_word(name: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", flags)


def reword(rows: QuerySet[Any], field: str, pattern: Pattern, words: str) -> bool:
    """False if the pattern fits in no row."""
    texts = rows.values_list(field, "pk").iterator()
    found = [(pattern.sub(lambda _: words, text), pk) for text, pk in texts if pattern.search(text)]
    bulk.update(rows.model, f"{field} = %s", "id = %s", found)
    return bool(found)

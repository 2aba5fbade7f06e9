"""Taking a name out of texts that were written with it."""

import re
from typing import Any

from django.db.models import QuerySet


def whole_word(name: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", flags)


def reword(rows: QuerySet[Any], field: str, pattern: re.Pattern[str], words: str) -> bool:
    """False if there were no rows. Narrow them down first: each distinct text is a write."""
    texts = set(rows.values_list(field, flat=True))
    for text in texts:
        rows.filter(**{field: text}).update(**{field: pattern.sub(lambda _: words, text)})
    return bool(texts)

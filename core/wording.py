"""What the site says and keeps is stored as a code with its subjects, and worded when it is shown.

Each app lists what it can say in its `sentences.py`. A subject is a number, a day, a time, another sentence,
a list, or a row, which is read when the sentence is. So a name is stored once, and is changed in one place.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from enum import Enum
from functools import cache
from string import Formatter
from typing import Any

from django.apps import apps
from django.db import models
from django.utils.functional import Promise
from django.utils.module_loading import autodiscover_modules

REMOVED = "[removed]"


@dataclass(frozen=True)
class Sentence(Promise):
    """None, one or several, as a line of JSON each. Templates and JSON responses word it by themselves."""

    stored: str = ""

    def __bool__(self) -> bool:
        return bool(self.stored)

    def __str__(self) -> str:
        return Wording().of([self])[0]


NOTHING = Sentence()


class Sentences(Enum):
    """Each member is a format string, perhaps with a function that turns its subjects into its fields.

    The names of the class, the member and the subjects are stored, so only a migration can change them.
    """

    def __init__(self, words: str, fields: Callable[..., dict[str, Any]] = dict) -> None:
        self.words, self.fields, self.code = words, fields, f"{type(self).__name__}.{self.name}".lower()

    def __call__(self, **subjects: object) -> Sentence:
        return Sentence(json.dumps({"code": self.code, **subjects}, default=_stored, separators=(",", ":")))


class Wording(Formatter):
    """`{names: + }` joins a list with " + "."""

    def of(self, sentences: Iterable[Sentence]) -> list[str]:
        """With one query for each table that they refer to."""
        wanted = defaultdict(set)

        def noted(found: dict[str, Any]) -> dict[str, Any]:
            if "row" in found:
                wanted[found["row"]].add(found["key"])
            return found

        read = [[json.loads(it, object_hook=noted) for it in each.stored.splitlines()] for each in sentences]
        self.rows = {label: _rows(apps.get_model(label), keys) for label, keys in wanted.items()}
        return ["\n".join(dict.fromkeys(map(self._subject, lines))) for lines in read]

    def format_field(self, value: Any, spec: str) -> Any:
        if isinstance(value, list):
            return spec.join(self.format_field(each, "") for each in value)
        if isinstance(value, datetime):
            return f"{value.day} {value:%b %Y, %H:%M} UTC"
        return format(value, spec)

    def _subject(self, stored: Any) -> Any:
        match stored:
            case {"code": code, **subjects}:
                said = _by_code()[code]
                given = {str(name): self._subject(it) for name, it in subjects.items()}
                return self.format(said.words, **said.fields(**given))
            case {"row": label, "key": key}:
                return self.rows[label].get(key, REMOVED)
            case {"time": time}:
                return datetime.fromisoformat(time).astimezone(UTC)
            case {"day": day}:
                return date.fromisoformat(day)
        return list(map(self._subject, stored)) if isinstance(stored, list) else stored


class SentenceField(models.Field[Sentence, Sentence]):
    """To the database and to migrations it is plain text."""

    def get_internal_type(self) -> str:
        return "TextField"

    def deconstruct(self) -> Any:
        name, _, arguments, options = super().deconstruct()
        return name, "django.db.models.TextField", arguments, options

    def from_db_value(self, stored: str, *_: object) -> Sentence:
        return Sentence(stored)

    def get_prep_value(self, value: Any) -> str:
        return str(value.stored) if value else ""


def _stored(subject: Sentence | models.Model | date) -> object:
    if isinstance(subject, Sentence):
        return json.loads(subject.stored)
    if isinstance(subject, models.Model):
        return {"row": subject._meta.label_lower, "key": getattr(subject, _key_of(subject))}
    return {"time" if isinstance(subject, datetime) else "day": subject.isoformat()}


def _key_of(model: object) -> str:
    """A row that is spoken of before it has been saved names another unique field."""
    return getattr(model, "KNOWN_BY", "pk")


def _rows(model: type[models.Model], keys: set[Any]) -> dict[Any, Any]:
    return model._base_manager.in_bulk(keys, field_name=_key_of(model))


@cache
def _by_code() -> dict[str, Sentences]:
    autodiscover_modules("sentences")
    return {each.code: each for listed in Sentences.__subclasses__() for each in listed}

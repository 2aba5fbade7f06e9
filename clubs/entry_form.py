"""The one form for every shape of result: its sides in finishing order, a row each."""

import hashlib
import secrets
from collections.abc import Iterator
from itertools import combinations
from operator import attrgetter
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from clubs.forms import BrowserZone, NameField
from clubs.membership import add_member, members_meant
from clubs.outcome import Outcome
from clubs.spelling import find_members, lookalikes
from ratings.engine import MAX_LENGTH, MAX_SIDES
from ratings.folding import name_key, tidy
from ratings.models import Ladder, Player
from ratings.models.ladder import start_of
from ratings.results.sides import MAX_POINTS, Side

MAX_TEAM = 100
# The members among whom a mistyped name is looked for.
SUGGESTED = 2000
# The players on each side, the winners first. A table takes any.
SHAPES = {"1 1": "Duel", "2 2": "Doubles", "1 2": "1 beat 2", "2 1": "2 beat 1", "": "Table"}


class Question(NamedTuple):
    """Asked before saving. Its button sends `answer` as `field`, so a yes holds only for what was asked."""

    text: str
    button: str
    field: str
    answer: str


class EntryForm(forms.Form):
    """`strangers` are the typed names that no member has."""

    length = forms.IntegerField(min_value=0, max_value=MAX_LENGTH, required=False)
    day = forms.DateField(required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    reason = forms.CharField(max_length=200, required=False)
    token = forms.CharField(required=False, widget=forms.HiddenInput, initial=secrets.token_hex)
    shape = forms.ChoiceField(choices=SHAPES.items(), required=False)
    browser_zone = BrowserZone()
    # The answers to questions.
    enrol = forms.CharField(required=False)
    odd_points = forms.CharField(required=False)
    again = forms.CharField(required=False)

    def __init__(
        self, ladder: Ladder, data: Any = None, *, was: Outcome | None = None, **initial: Any
    ) -> None:
        super().__init__(data, initial=initial | (filled(was) if was else {}))
        self.ladder, self.was = ladder, was
        self.strangers: list[str] = []
        self.teams: list[tuple[list[str], int, float | None]] = []
        typing = {"list": "members", "autocapitalize": "words", "spellcheck": "false", "placeholder": " "}
        for row in range(MAX_SIDES):
            self.fields[f"side{row}"] = forms.CharField(
                max_length=MAX_TEAM * 103, required=False, widget=forms.TextInput(typing)
            )
            self.fields[f"points{row}"] = forms.FloatField(
                min_value=-MAX_POINTS, max_value=MAX_POINTS, required=False
            )
            self.fields[f"tied{row}"] = forms.BooleanField(required=False)

    @property
    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{part}{row}"] for part in ("side", "points", "tied")] for row in range(MAX_SIDES)]

    @property
    def receipt(self) -> str:
        """The same for a form sent twice, but not for one that was fetched back and filled in anew."""
        sent = [self.cleaned_data[name] for name in ("token", "length", "day")]
        return hashlib.sha256(repr([sent, self.teams]).encode()).hexdigest() if sent[0] else ""

    def clean(self) -> None:
        if self.errors:
            return
        for row in range(MAX_SIDES):
            text, points, tied = (self.cleaned_data[f"{part}{row}"] for part in ("side", "points", "tied"))
            if text:
                place = self.teams[-1][1] if tied and self.teams else len(self.teams) + 1
                self.teams.append((self._team(text), place, points))
        if len(self.teams) < 2:
            raise forms.ValidationError("Name at least two sides.")
        shape, sizes = self.cleaned_data["shape"], [str(len(team)) for team, _, _ in self.teams]
        if shape and shape.split() != sizes:
            raise forms.ValidationError(
                f"“{SHAPES[shape]}” is {' against '.join(shape.split())}, and these names are "
                f"{' against '.join(sizes)}. Choose another shape, or change the names."
            )
        everyone = [name for team, _, _ in self.teams for name in team]
        self.found = members_meant(self.ladder, everyone)
        people = [self.found.get(name, name_key(name)) for name in everyone]
        if twice := [name for name, person in zip(everyone, people, strict=True) if people.count(person) > 1]:
            raise forms.ValidationError(f"{twice[0]} is in this result twice.")
        self.strangers = [NameField().clean(name) for name in everyone if name not in self.found]

    @property
    def questions(self) -> Iterator[Question]:
        """What looks like a slip in a valid form."""
        if self.strangers:
            known = self.ladder.members.values_list("name", flat=True)[:SUGGESTED]
            alike = list(dict.fromkeys(other for _, other in lookalikes(self.strangers, known)))[:5]
            text = f"Not on this ladder yet: {', '.join(self.strangers)}."
            text += f" Did you mean {' or '.join(alike)}?" if alike else ""
            yield Question(text, "Add to the ladder and save", "enrol", " + ".join(self.strangers))
        scored = [
            (" + ".join(team), place, points) for team, place, points in self.teams if points is not None
        ]
        standing = {(side.place, side.points) for side in self.was.sides} if self.was else set()
        for (ahead, place, few), (behind, next_place, many) in combinations(scored, 2):
            if few < many and place < next_place and not {(place, few), (next_place, many)} <= standing:
                text = f"{ahead} finished ahead of {behind} with fewer points, {few:.12g} to {many:.12g}."
                yield Question(f"{text} Is that right?", "Yes, save it as it is", "odd_points", text)
                break

    def has_answered(self, question: Question) -> bool:
        return bool(self.cleaned_data[question.field] == question.answer)

    def outcome(self, actor: Player) -> Outcome:
        """Enrols the strangers."""
        ids = self.found | {name: add_member(self.ladder, actor, name).pk for name in self.strangers}
        members = self.ladder.members.in_bulk(ids.values())
        sides = [Side([members[ids[n]] for n in team], place, points) for team, place, points in self.teams]
        # A club that has no zone yet goes by the calendar of whoever enters the result.
        zone = ZoneInfo(self.ladder.zone or self.cleaned_data["browser_zone"] or "UTC")
        at = self.was.at if self.was else start_of(timezone.localdate(timezone=zone))
        day, length = self.cleaned_data["day"], self.cleaned_data["length"]
        if day and day != at.date():
            at = start_of(day)
        return Outcome(sides, 1 if length is None else length, at)

    def _team(self, text: str) -> list[str]:
        """A plus joins teammates, unless it is part of a member's name."""
        parts = text.split(" + ", MAX_TEAM)
        known = find_members(self.ladder, [text, *parts]) if "+" in text else {}
        team = [text] if text in known else [n for p in parts for n in ([p] if p in known else p.split("+"))]
        if not 0 < len(team := [tidy(name) for name in team if name.strip()]) <= MAX_TEAM:
            raise forms.ValidationError(f"A side has 1 to {MAX_TEAM} players.")
        return team


def filled(outcome: Outcome) -> dict[str, Any]:
    values: dict[str, Any] = {"length": outcome.length, "day": outcome.at.date()}
    sides = sorted(outcome.sides, key=attrgetter("place"))
    for row, side in enumerate(sides):
        values[f"side{row}"] = " + ".join(map(str, side.players))
        values[f"points{row}"] = None if side.points is None else f"{side.points:.15g}"
        values[f"tied{row}"] = row > 0 and side.place == sides[row - 1].place
    return values

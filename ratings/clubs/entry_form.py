"""The one form for every shape of result: its sides in finishing order, a row each."""

import hashlib
import secrets
from operator import attrgetter
from typing import Any

from django import forms

from ratings import names
from ratings.clubs.forms import NameField
from ratings.clubs.membership import add_member
from ratings.clubs.scoring import Outcome
from ratings.clubs.spelling import find_members, key, lookalikes
from ratings.engine import MAX_LENGTH, MAX_SIDES
from ratings.models import Ladder, Player
from ratings.models.ladder import start_of
from ratings.sides import MAX_POINTS, Side

MAX_TEAM = 100
# The members among whom a mistyped name is looked for.
SUGGESTED = 2000


class EntryForm(forms.Form):
    """`strangers` are the typed names that no member has. They join only when a second press says so."""

    length = forms.IntegerField(min_value=0, max_value=MAX_LENGTH, required=False)
    day = forms.DateField(required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    reason = forms.CharField(max_length=200, required=False)
    token = forms.CharField(required=False, widget=forms.HiddenInput, initial=secrets.token_hex)
    enrol = forms.CharField(required=False)

    def __init__(
        self, ladder: Ladder, data: Any = None, *, was: Outcome | None = None, **initial: Any
    ) -> None:
        super().__init__(data, initial=initial | (_filled(was) if was else {}))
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

    @property
    def suggestions(self) -> list[str]:
        known = self.ladder.members.values_list("name", flat=True)[:SUGGESTED]
        return list(dict.fromkeys(other for _, other in lookalikes(self.strangers, known)))[:5]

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
        everyone = [name for team, _, _ in self.teams for name in team]
        self.found = find_members(self.ladder, everyone)
        people = [self.found.get(name, key(name)) for name in everyone]
        if twice := [name for name, person in zip(everyone, people, strict=True) if people.count(person) > 1]:
            raise forms.ValidationError(f"{twice[0]} is in this result twice.")
        self.strangers = [NameField().clean(name) for name in everyone if name not in self.found]

    @property
    def settled(self) -> bool:
        """Valid, with every stranger approved by the button that named them."""
        return self.is_valid() and " + ".join(self.strangers) in ("", self.cleaned_data["enrol"])

    def outcome(self, actor: Player) -> Outcome:
        """Enrols the strangers."""
        ids = self.found | {name: add_member(self.ladder, actor, name).pk for name in self.strangers}
        members = self.ladder.members.in_bulk(ids.values())
        sides = [Side([members[ids[n]] for n in team], place, points) for team, place, points in self.teams]
        at = self.was.at if self.was else start_of(self.ladder.today())
        day, length = self.cleaned_data["day"], self.cleaned_data["length"]
        if day and day != at.date():
            at = start_of(day)
        return Outcome(sides, 1 if length is None else length, at)

    def _team(self, text: str) -> list[str]:
        """A plus joins teammates, unless it is part of a member's name."""
        parts = text.split(" + ", MAX_TEAM)
        known = find_members(self.ladder, [text, *parts]) if "+" in text else {}
        team = [text] if text in known else [n for p in parts for n in ([p] if p in known else p.split("+"))]
        if not 0 < len(team := [names.tidy(name) for name in team if name.strip()]) <= MAX_TEAM:
            raise forms.ValidationError(f"A side has 1 to {MAX_TEAM} players.")
        return team


def _filled(outcome: Outcome) -> dict[str, Any]:
    filled: dict[str, Any] = {"length": outcome.length, "day": outcome.at.date()}
    sides = sorted(outcome.sides, key=attrgetter("place"))
    for row, side in enumerate(sides):
        filled[f"side{row}"] = " + ".join(map(str, side.players))
        filled[f"points{row}"] = None if side.points is None else f"{side.points:.15g}"
        filled[f"tied{row}"] = row > 0 and side.place == sides[row - 1].place
    return filled

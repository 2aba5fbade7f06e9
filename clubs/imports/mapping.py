"""The form that says how to read a file: its columns' roles, its dates, teams, encoding and sheet."""

from collections import defaultdict
from typing import Any

from django import forms

from clubs.models import Import

MAX_COLUMNS = 200
LABELS = {
    "player1": "First side",
    "player2": "Second side",
    "score1": "First side's score",
    "score2": "Second side's score",
    "result": "Which game (a row per player)",
    "player": "Player (a row per player)",
    "length": "Match length",
    "remark": "Remark, such as “walkover”",
}
ORDERS = {
    "": "Work it out",
    "day-first": "Day first",
    "month-first": "Month first",
    "year-first": "Year first",
}


class MappingForm(forms.Form):
    """Several columns with one side's role make a team."""

    date_order = forms.ChoiceField(choices=list(ORDERS.items()), required=False)
    encoding = forms.CharField(
        max_length=30, required=False, widget=forms.TextInput({"placeholder": "Such as cp1250"})
    )
    sheet = forms.CharField(label="Workbook's sheet", max_length=100, required=False)
    team_separator = forms.CharField(
        label="Between teammates",
        max_length=10,
        required=False,
        widget=forms.TextInput({"placeholder": "Such as & or none"}),
    )
    day = forms.DateField(
        label="Date, if the file has none", required=False, widget=forms.DateInput({"type": "date"})
    )

    def __init__(self, job: Import, data: Any = None) -> None:
        super().__init__(data, initial=job.options)
        self.roles, self.headers = job.preview.get("roles", []), job.preview.get("headers", [])[:MAX_COLUMNS]
        self.read, self.asks = "columns" in job.preview, job.preview.get("asks")
        used = job.preview.get("columns") or job.options.get("columns", {})
        choices = [(role, LABELS.get(role, role.replace("_", " ").capitalize())) for role in self.roles]
        for number, header in enumerate(self.headers):
            self.fields[f"column{number}"] = forms.ChoiceField(
                label=header if header.isdigit() else f"“{header}”",
                choices=[("", "Not used" if self.read else "Work it out"), *choices],
                initial=next((role for role, headers in used.items() if header in headers), ""),
                required=False,
            )

    @property
    def columns(self) -> list[forms.BoundField]:
        return [self[f"column{number}"] for number in range(len(self.headers))]

    @property
    def others(self) -> list[forms.BoundField]:
        return [self[name] for name in self.base_fields if name != self.asks]

    @property
    def question(self) -> forms.BoundField | None:
        """The field that would settle why the file can't be read."""
        return self[self.asks] if self.asks in self.base_fields else None

    def options(self) -> dict[str, Any]:
        """Once the form has shown what was read, a role that is left out stays unread."""
        options = {name: str(self.cleaned_data[name]) for name in self.base_fields if self.cleaned_data[name]}
        columns: dict[str, list[str]] = defaultdict(list, {role: [] for role in self.roles if self.read})
        for number, header in enumerate(self.headers):
            if role := self.cleaned_data[f"column{number}"]:
                columns[role].append(header)
        # Another sheet has other headers.
        same_sheet = options.get("sheet") == self.initial.get("sheet")
        return {**options, "columns": dict(columns)} if same_sheet else options

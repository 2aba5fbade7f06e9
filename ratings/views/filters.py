import datetime
from typing import Any

from django import forms
from django.http import QueryDict

from ratings.leaderboard.board import Board
from ratings.models import Ladder
from ratings.models.standing import ACTIVE_DAYS, LISTED_GAMES


class Filters(forms.Form):
    """A leaderboard's address. Whatever is missing or makes no sense keeps its default, except a date."""

    q = forms.CharField(required=False, max_length=100)
    inside = forms.BooleanField(required=False)
    minGames = forms.IntegerField(min_value=0, max_value=10**6)
    active = forms.TypedChoiceField(coerce=int, choices=[(days, days) for days in ACTIVE_DAYS])
    provisional = forms.ChoiceField(choices=[("hide", "hide")])
    date = forms.DateField(
        required=False,
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": "That is not a date. Write it as year-month-day, such as 2025-12-31."},
    )
    page = forms.IntegerField(min_value=1, max_value=10**6)

    def __init__(self, query: QueryDict, today: datetime.date) -> None:
        super().__init__(query)
        self.today = today
        self.is_valid()

    def board(self, ladder: Ladder) -> Board | None:
        """None while a past day's standings are being worked out."""
        days = self.cleaned_data.get("active")
        filters: dict[str, Any] = {
            "min_games": self.min_games,
            "activity": ACTIVE_DAYS.index(days) + 1 if days else 0,
            "established": "provisional" in self.cleaned_data,
        }
        if not (day := self.past_day):
            return Board(ladder, **filters)
        from ratings.history.past_board import PastBoard
        from ratings.history.snapshots import table_on

        table = table_on(ladder, day)
        return None if table is None else PastBoard(ladder, table=table, **filters)

    @property
    def min_games(self) -> int:
        return int(max(1, self.cleaned_data.get("minGames", LISTED_GAMES)))

    @property
    def past_day(self) -> datetime.date | None:
        day: datetime.date | None = self.cleaned_data.get("date")
        return day if day and day < self.today else None

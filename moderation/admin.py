"""Cases change only through rulings, and the trail never does, so admins can look but not edit."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from moderation.models import Case, Concern, Gift, Notice, Presence, Quit, Ruling, Sanction
from ratings.admin import ReadOnlyAdmin
from ratings.models import Player
from ratings.models.findable import called


class OfMatch(ReadOnlyAdmin):
    list_display = ["__str__", "match_id"]
    search_fields = ["match__id__exact"]


class OfPlayer(ReadOnlyAdmin):
    list_display = ["__str__", "player"]
    list_select_related = ["player"]
    search_fields = ["player"]
    search_help_text = "A whole name."

    def get_search_results(
        self, request: HttpRequest, rows: QuerySet[Any], name: str
    ) -> tuple[QuerySet[Any], bool]:
        """Django's own search would take each word of a name for a name."""
        if name := name.strip('" '):
            rows = rows.filter(**{f"{self.search_fields[0]}__in": [called(Player.objects.all(), name)]})
        return rows, False


@admin.register(Case)
class CaseAdmin(OfMatch):
    list_display = ["id", "match_id", "player", "priority", "opened", "closed"]
    list_select_related = ["player"]


@admin.register(Concern)
class ConcernAdmin(OfPlayer):
    list_display = ["case_id", "kind", "about", "author", "at"]
    list_select_related = ["about", "author"]
    list_filter = ["kind"]
    ordering = ["-pk"]
    search_fields = ["author"]
    search_help_text = "The author's whole name."


@admin.register(Ruling)
class RulingAdmin(OfPlayer):
    list_display = ["at", "moderator", "case_id", "verdict", "player", "reason"]
    list_select_related = ["moderator", "player"]
    list_filter = ["verdict"]
    search_fields = ["moderator"]
    search_help_text = "The moderator's whole name."


@admin.register(Sanction)
class SanctionAdmin(OfPlayer):
    list_display = ["at", "player", "kind", "until", "reason"]
    list_filter = ["kind"]


admin.site.register([Gift, Presence], OfMatch)
admin.site.register([Quit, Notice], OfPlayer)

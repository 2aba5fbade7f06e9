"""Staff can appoint organisers. The rest is changed on the ladder's own pages, which log it."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from ratings.admin import Book
from ratings.clubs import models


@admin.register(models.Organiser)
class OrganiserAdmin(admin.ModelAdmin[models.Organiser]):
    list_display = ["player", "ladder", "founder"]
    raw_id_fields = ["player", "ladder"]
    search_fields = ["ladder__name", "player__name"]

    def save_model(self, request: HttpRequest, obj: models.Organiser, form: Any, change: bool) -> None:
        obj.save()
        obj.ladder.log.create(actor_id=request.user.pk, text=f"Made {obj.player} an organiser, as an admin.")


@admin.register(models.LogLine)
class LogLineAdmin(Book):
    list_display = ["at", "ladder", "actor", "text"]
    list_select_related = ["ladder", "actor"]
    search_fields = ["ladder__slug__exact"]


@admin.register(models.Import)
class ImportAdmin(Book):
    list_display = ["filename", "ladder", "actor", "at", "state", "added", "problem"]
    list_select_related = ["ladder", "actor"]
    list_filter = ["state"]


admin.site.register(
    [models.Alias, models.ImportFile, models.NameClaim, models.Original, models.Report, models.Tuning], Book
)

from typing import Any

from django.contrib import admin

from matches.analysis.models import Analysis, Slice, Upload


class Deletable(admin.ModelAdmin[Any]):
    """An edit would leave an analysis describing another match. A deleted one is redone when next seen."""

    show_full_result_count = False

    def has_add_permission(self, request: object) -> bool:
        return False

    def has_change_permission(self, request: object, obj: object = None) -> bool:
        return False


@admin.register(Upload)
class UploadAdmin(Deletable):
    list_display = ["id", "title", "sender", "created"]
    list_select_related = ["sender"]
    search_fields = ["id__exact", "title"]


@admin.register(Analysis)
class AnalysisAdmin(Deletable):
    list_display = ["__str__", "wanted", "done", "total", "finished", "failure"]
    list_filter = ["finished", "wanted"]
    search_fields = ["match__id__exact", "upload__id__exact"]


admin.site.register(Slice, Deletable)

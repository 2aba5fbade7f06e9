from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from core.models import Pulse, RateLimitCount


class Undeletable:
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Uneditable:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyAdmin(Uneditable, Undeletable, admin.ModelAdmin[Any]):
    show_full_result_count = False


admin.site.register([Pulse, RateLimitCount], ReadOnlyAdmin)

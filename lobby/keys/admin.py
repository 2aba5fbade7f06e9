from django.contrib import admin

from lobby.keys.models import Handover, Passkey, SavedCode
from ratings.admin import Book


@admin.register(Passkey)
class PasskeyAdmin(Book):
    fields = list_display = ["player", "site", "synced", "added", "used"]
    list_select_related = ["player"]


@admin.register(SavedCode)
class SavedCodeAdmin(Book):
    list_display = ["player", "at"]
    list_select_related = ["player"]


@admin.register(Handover)
class HandoverAdmin(Book):
    fields = list_display = ["player", "expires"]
    list_select_related = ["player"]

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm

from accounts.models import Handover, Passkey, SavedCode
from moderation.forms import StaffSignInForm
from ratings.admin import Book


class AdminSignInForm(StaffSignInForm, AdminAuthenticationForm):
    pass


admin.site.login_form = AdminSignInForm


@admin.register(Passkey)
class PasskeyAdmin(Book):
    exclude = ["locked_key"]
    list_display = ["player", "site", "synced", "added", "used"]
    list_select_related = ["player"]


@admin.register(SavedCode)
class SavedCodeAdmin(Book):
    list_display = ["player", "at"]
    list_select_related = ["player"]


@admin.register(Handover)
class HandoverAdmin(Book):
    exclude = ["ticket", "locked_key"]
    list_display = ["player", "expires"]
    list_select_related = ["player"]

from django.contrib.admin import AdminSite
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest

from accounts.staff import gave_password


class StaffSite(AdminSite):
    site_header = site_title = "gammonchain admin"

    def has_permission(self, request: HttpRequest) -> bool:
        return gave_password(request) and super().has_permission(request)


class StaffAdminConfig(AdminConfig):
    default_site = "gammonchain.staff.StaffSite"

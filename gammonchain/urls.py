from django.contrib import admin
from django.urls import include, path

from gammonchain.health import healthz, metrics

urlpatterns = [
    path("healthz", healthz),
    path("metrics", metrics),
    path("", include("lobby.urls")),
    path("", include("matches.urls")),
    path("", include("matches.analysis.urls")),
    path("", include("matches.moderation.urls")),
    path("", include("ratings.urls")),
    path("", include("ratings.clubs.urls")),
    path("admin/", admin.site.urls),
]

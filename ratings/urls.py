from django.urls import path, re_path

from ratings.api import api
from ratings.models.ladder import ONLINE
from ratings.views.explainer import explainer
from ratings.views.leaderboard import leaderboard
from ratings.views.results import matches, member, player

online = {"slug": ONLINE}

urlpatterns = [
    path("leaderboard", leaderboard, online, name="leaderboard"),
    path("matches", matches, online, name="matches"),
    path("ratings", explainer, online, name="ratings"),
    re_path(r"^player/(?P<pub>[0-9a-fA-F]{64})$", player, name="player"),
    path("ladders/<slug:slug>", leaderboard, name="leaderboard"),
    path("ladders/<slug:slug>/matches", matches, name="matches"),
    path("ladders/<slug:slug>/ratings", explainer, name="ratings"),
    path("ladders/<slug:slug>/member/<int:pk>", member, name="member"),
    path("api/", api.urls),
]

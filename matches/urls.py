from django.urls import path

from matches.views import chat, comfort, table, watching

urlpatterns = [
    path("watch", watching.live_matches, name="watch"),
    path("comfort", comfort.save, name="comfort"),
    path("match/<slug:match_id>", table.table, name="match"),
    path("match/<slug:match_id>/outcome", table.outcome, name="outcome"),
    path("match/<slug:match_id>/record.json", table.record, name="record"),
    path("match/<slug:match_id>/chat", chat.lines, name="chat"),
    path("match/<slug:match_id>/chat/say", chat.say, name="say"),
    path("match/<slug:match_id>/chat/mute", chat.mute, name="mute"),
]

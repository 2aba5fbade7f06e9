from django.urls import path

from lobby.views import buttons, inbox, keys, pages

urlpatterns = [
    path("", pages.lobby, name="lobby"),
    path("lobby", pages.whats_on, name="whats_on"),
    path("inbox", inbox.inbox, name="inbox"),
    path("challenge/<slug:challenge_id>", pages.challenge, name="challenge"),
    path("challenge/<slug:challenge_id>/accept", buttons.accept, name="accept"),
    path("challenge/<slug:challenge_id>/step-back", inbox.step_back, name="step_back"),
    path("play/quick/<int:length>", buttons.quick, name="quick"),
    path("play/bot", buttons.play_bot, name="play_bot"),
    path("play/here", buttons.play_here, name="play_here"),
    path("match/<slug:match_id>/rematch", buttons.rematch, name="rematch"),
    path("key", keys.key, name="key"),
    path("key/challenge", keys.challenge, name="key_challenge"),
    path("key/verify", keys.verify, name="key_verify"),
    path("key/data.json", keys.download, name="own_data"),
    path("key/close", keys.close, name="close_account"),
    path("key/sign-out", keys.sign_out, name="sign_out"),
]

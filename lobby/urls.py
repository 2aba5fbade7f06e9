from django.urls import path

from accounts import views
from accounts.keeping import key_required
from lobby.views import buttons, inbox, pages

urlpatterns = [
    path("", key_required(pages.lobby), name="lobby"),
    path("lobby", pages.whats_on, name="whats_on"),
    path("inbox", inbox.inbox, name="inbox"),
    path("challenge/<slug:challenge_id>", pages.challenge, name="challenge"),
    path("challenge/<slug:challenge_id>/accept", key_required(buttons.accept), name="accept"),
    path("challenge/<slug:challenge_id>/step-back", inbox.step_back, name="step_back"),
    path("play/quick/<int:length>", key_required(buttons.quick), name="quick"),
    path("play/bot", key_required(buttons.play_bot), name="play_bot"),
    path("play/here", key_required(buttons.play_here), name="play_here"),
    path("match/<slug:match_id>/rematch", key_required(buttons.rematch), name="rematch"),
    path("key", views.key, name="key"),
    path("key/challenge", views.challenge, name="key_challenge"),
    path("key/verify", views.verify, name="key_verify"),
    path("key/code/offered", views.code_offered, name="code_offered"),
    path("key/code/saved", views.code_saved, name="code_saved"),
    path("key/passkey/new", views.new_passkey, name="new_passkey"),
    path("key/passkey/add", views.add_passkey, name="add_passkey"),
    path("key/passkey/remove", views.remove_passkey, name="remove_passkey"),
    path("key/passkey/challenge", views.passkey_challenge, name="passkey_challenge"),
    path("key/passkey/use", views.use_passkey, name="use_passkey"),
    path("key/handover", views.hand_over, name="hand_over"),
    path("key/handover/collect", views.collect, name="collect"),
    path("key/data.json", views.download, name="own_data"),
    path("key/close", views.close, name="close_account"),
    path("key/sign-out", views.sign_out, name="sign_out"),
]

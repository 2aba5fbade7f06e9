from django.urls import path

from lobby.keys.keeping import key_required
from lobby.views import buttons, inbox, keys, pages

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
    path("key", keys.key, name="key"),
    path("key/challenge", keys.challenge, name="key_challenge"),
    path("key/verify", keys.verify, name="key_verify"),
    path("key/code/offered", keys.code_offered, name="code_offered"),
    path("key/code/saved", keys.code_saved, name="code_saved"),
    path("key/passkey/new", keys.new_passkey, name="new_passkey"),
    path("key/passkey/add", keys.add_passkey, name="add_passkey"),
    path("key/passkey/remove", keys.remove_passkey, name="remove_passkey"),
    path("key/passkey/challenge", keys.passkey_challenge, name="passkey_challenge"),
    path("key/passkey/use", keys.use_passkey, name="use_passkey"),
    path("key/handover", keys.hand_over, name="hand_over"),
    path("key/handover/collect", keys.collect, name="collect"),
    path("key/data.json", keys.download, name="own_data"),
    path("key/close", keys.close, name="close_account"),
    path("key/sign-out", keys.sign_out, name="sign_out"),
]

import pytest
from django.contrib.sessions.models import Session

from accounts.guests import prune_guests
from lobby.lapsing import forget_closed_challenges
from lobby.models import Challenge
from ratings.models import Player
from tests.clients import client_of
from tests.factories import PlayerFactory

pytestmark = pytest.mark.django_db
CHALLENGE = {"length": 3, "clock": "normal", "audience": "open"}


@pytest.mark.parametrize(
    ("address", "fields"),
    [
        ("/", CHALLENGE | {"length": 99}),
        ("/play/quick/2", {}),
        ("/play/here", {"clock": "sundial"}),
        ("/play/bot", {"level": 99}),
        ("/challenge/none/accept", {}),
        ("/challenge/none/step-back", {}),
        ("/match/none/rematch", {}),
    ],
)
def test_a_request_that_fails_leaves_no_guest(address, fields):
    client_of().post(address, fields)
    assert (Player.objects.count(), Session.objects.count()) == (0, 0)


def test_only_guests_who_left_no_trace_are_pruned_with_their_sessions(time):
    idle, playing, recent = client_of(), client_of(), client_of()
    idle.post("/", CHALLENGE)
    idle.post(f"/challenge/{Challenge.objects.get().pk}/step-back")
    playing.post("/play/here", {"length": 1, "clock": "none"})
    others = [PlayerFactory(), PlayerFactory(bot=True), Player.objects.create_superuser("Root", "secret")]
    signed_in = client_of(others[0])
    time.passes(2 * 86400 + 1)
    newcomer = PlayerFactory(guest=True)
    recent.force_login(newcomer)
    kept = {client.session.session_key for client in (playing, recent, signed_in)}
    player = Player.objects.get(pk=playing.session["_auth_user_id"])

    forget_closed_challenges()
    prune_guests()
    assert set(Player.objects.all()) == {*others, newcomer, player}
    assert set(Session.objects.values_list("pk", flat=True)) == kept
    assert idle.post("/", CHALLENGE).status_code == 302

import pytest

from lobby import challenges
from lobby.models import Challenge
from matches.fairness import events
from matches.models import Match
from tests.clients import client_of
from tests.factories import PlayerFactory
from tests.matches.table.sitting import Sitting

pytestmark = pytest.mark.django_db


def test_every_way_into_a_match_leads_a_session_without_its_key_to_restore_it():
    played, poster = Sitting().begin(), PlayerFactory()
    played.do(0, events.Resign())
    posted = challenges.post(Challenge(poster=poster), [[poster], [None]])
    client = client_of(played.players[0])
    client.cookies["keyless"] = played.players[0].pub
    ways = ["/", "/play/quick/3", "/play/bot", "/play/here"]
    ways += [f"/challenge/{posted.pk}/accept", f"/match/{played.match.id}/rematch"]
    fields = {"length": 3, "clock": "normal", "audience": "open", "level": 1}
    replies = [client.post(way, fields, headers={"Referer": "http://localhost/watch"}) for way in ways]
    assert {reply["Location"] for reply in replies} == {"/key?next=/watch"}
    assert (Match.objects.count(), Challenge.objects.count(), client.get("/").status_code) == (1, 1, 200)


@pytest.mark.parametrize("guest", [True, False])
def test_the_loss_of_one_key_stops_nobody_else_in_that_browser(guest):
    client = client_of(PlayerFactory(guest=guest))
    client.cookies["keyless"] = PlayerFactory().pub
    client.post("/play/quick/3")
    assert Challenge.objects.count() == 1


@pytest.mark.parametrize("elsewhere", ["//elsewhere.test", "https://elsewhere.test/", "javascript:alert(1)"])
def test_the_way_back_stays_on_the_site(elsewhere):
    client = client_of(PlayerFactory())
    assert 'data-onward=""' in client.get("/key", {"next": elsewhere}).text
    assert 'data-onward="/watch"' in client.get("/key", {"next": "/watch"}).text

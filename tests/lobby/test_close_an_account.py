import json

import pytest
from django.apps import apps
from django.core import serializers

from matches.fairness import events
from matches.fairness.record import verify_record
from ratings.models import Standing
from tests.clients import client_of
from tests.clubs.club import Club
from tests.table.sitting import Sitting, with_key

pytestmark = pytest.mark.django_db


@pytest.fixture
def played():
    sitting = Sitting([[with_key(name="Zenobia")], [with_key(name="Bo")]]).begin()
    for player in sitting.players:
        client_of(player).post(f"/match/{sitting.match.id}/chat/say", {"text": f"Said by {player.pk}"})
    return sitting


def test_the_download_holds_ones_own_data_and_nobody_elses(played):
    played.do(1, events.Resign())
    own, other = played.players
    text = client_of(own).get("/key/data.json").text
    data = json.loads(text)
    assert (data["name"], data["key"], data["matches"][0]["match"]) == ("Zenobia", own.pub, played.match.id)
    assert [line["text"] for line in data["chat"]] == [f"Said by {own.pk}"]
    assert round(data["standings"][0]["rating"] - data["ledger"][0]["change"]) == 1500
    assert other.pub not in text


def test_closing_removes_the_name_and_chat_everywhere_and_the_record_still_verifies(played):
    own, other = played.players
    client = client_of(own)
    assert "Finish the match" in client.post("/key/close", follow=True).text
    played.do(1, events.Resign())
    club = Club()
    club.ladder.members.create(name="Zeno B", player=own)
    club.join("Cy")
    club.post("organisers/add", name="Zenobia")
    club.enter("Zeno B", "Cy")
    rating = Standing.objects.get(member__player=other).rating

    assert "account is closed" in client.post("/key/close", follow=True).text
    stored = "".join(serializers.serialize("json", model._base_manager.all()) for model in apps.get_models())
    assert [text in stored for text in ("Zeno", "zeno", f'Said by {own.pk}"', f"Said by {other.pk}")] == [
        False
    ] * 3 + [True]
    assert verify_record(played.record).terms.seats[0].key == own.pub
    assert Standing.objects.get(member__player=other).rating == rating
    assert [card["name"] for card in client.get("/api/leaderboard?minGames=1").json()["players"]] == ["Bo"]
    assert client.get("/key/data.json").status_code == 302


def test_closing_withdraws_a_challenge_that_was_shared_by_link():
    client = client_of(with_key())
    link = client.post("/", {"length": 3, "clock": "normal", "audience": "link"})["Location"]
    client.post("/key/close")
    assert "has been withdrawn" in client_of(with_key()).post(f"{link}/accept", follow=True).text

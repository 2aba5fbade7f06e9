import json

import pytest
from django.apps import apps
from django.core import serializers

from clubs import membership
from lobby.models import Challenge
from matches.fairness import events
from matches.fairness.record import verify_record
from matches.models import ChatLine
from ratings.models import Standing
from tests.clients import client_of
from tests.clubs.club import Club
from tests.matches.table.sitting import Sitting, with_key
from tests.moderation.desk import at_the_desk, open_case, rule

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


def test_the_download_marks_a_voided_result(played):
    played.do(1, events.Resign())
    client, desk = client_of(played.players[0]), at_the_desk()
    for verdict, voided in (("void", True), ("restore", False)):
        rule(desk, open_case(desk, played.match.id), verdict)
        data = client.get("/key/data.json").json()
        assert [row["voided"] for row in data["matches"] + data["results"]] == [voided, voided]


def test_closing_takes_the_name_out_of_what_opponents_typed_in_its_matches(played):
    zenobia, bo = played.players
    played.do(1, events.Resign())
    elsewhere = Sitting([[zenobia], [with_key()]]).begin()
    full = "BO, " + "a bonus " * 36 + "to bo"
    for sitting, text in ((played, full), (elsewhere, "Bo Peep")):
        client_of(zenobia).post(f"/match/{sitting.match.id}/chat/say", {"text": text})
    client_of(bo).post("/key/close")
    said = [line.text for line in ChatLine.objects.order_by("pk")]
    assert said[-2:] == ["[former name], " + "a bonus " * 36 + "to [former name]", "Bo Peep"]


def test_closing_declines_its_invitations_and_it_gets_no_more(played):
    played.do(1, events.Resign())
    own, other = map(client_of, played.players)
    rematch = f"/match/{played.match.id}/rematch"
    other.post(rematch)
    client_of(with_key()).post(
        "/", {"length": 3, "clock": "normal", "audience": "direct", "opponent": "Zenobia"}
    )
    assert Challenge.objects.pending().count() == 2
    own.post("/key/close")
    assert "take challenges" in other.post(rematch, follow=True).text
    assert not Challenge.objects.pending().exists()


def test_closing_takes_the_name_out_of_the_logs_of_clubs_that_it_has_left_or_never_joined():
    zenobia, left, refused, unlinked = with_key(name="Zenobia"), Club("A"), Club("B"), Club("C")
    left.post("organisers/add", name="Zenobia")
    left.post(f"organisers/{zenobia.organising.get().pk}/remove")
    for club, answer in ((refused, "decline"), (unlinked, "approve")):
        [member] = club.join("Cy")
        club.post(f"members/{member.pk}/claim", by=zenobia)
        club.post(f"claims/{member.claims.get().pk}/{answer}")
    unlinked.post(f"members/{member.pk}/unlink")
    assert [
        client_of().get(f"{club.root}/log").text.count("Zenobia") for club in (left, refused, unlinked)
    ] == [2, 1, 2]
    client_of(zenobia).post("/key/close")
    assert [
        client_of().get(f"{club.root}/log").text.count("Former player") for club in (left, refused, unlinked)
    ] == [2, 1, 2]
    assert "Zenobia" not in serializers.serialize("json", apps.get_model("clubs.LogLine").objects.all())


def test_closing_takes_a_members_former_names_too_and_leaves_other_peoples():
    bo, club = with_key(name="Bo"), Club()
    club.post("organisers/add", name="Bo")
    club.join("Bo Peep")
    member = club.ladder.members.create(name="D’Strauß", player=bo)
    club.enter("D’Strauß", "Bo Peep")
    membership.rename_member(member, club.organiser, "Bo")
    client_of(bo).post("/key/close")
    member.refresh_from_db()
    assert club.log[-2].startswith(f"Entered: {member.name} beat Bo Peep")
    assert club.log[-1] == f"Renamed {member.name} to {member.name}."
    assert [it.player for it in club.ladder.organisers.all()] == [club.organiser]


def test_a_name_taken_for_the_purpose_blots_nothing_out_of_a_club():
    vandal, club = with_key(name="Created"), Club()
    [member] = club.join("Cy")
    club.post(f"members/{member.pk}/claim", by=vandal)
    club.post(f"claims/{member.claims.get().pk}/decline")
    client_of(vandal).post("/key/close")
    assert club.log[0].startswith("Created the ladder")

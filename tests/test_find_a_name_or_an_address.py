"""Names and addresses, as people type them."""

import pytest

from ratings import names
from ratings.models import Player
from ratings.models.findable import called
from tests.clients import client_of
from tests.clubs.club import Club, said
from tests.factories import PlayerFactory, duel

pytestmark = pytest.mark.django_db
TYPED = [("José", "jose"), ("O’Brien", "O'Brien"), ("O'Neil", "o’neil"), ("Søren Å-Ł", "soren a l")]


@pytest.mark.parametrize(("name", "typed"), [*TYPED, ("Zoe", "ZOË"), ("D’Arcy", "d´arcy"), ("Işık", "ISIK")])
def test_every_search_finds_a_name_however_it_is_typed(name, typed):
    player, club = PlayerFactory(name=name), Club(f"{name} Club")
    duel(player, PlayerFactory())
    [member, _] = club.join(name, "Bo")
    club.enter(name, "Bo")
    for page, link in {
        "/leaderboard": player.get_absolute_url(),
        "/ladders": f'href="{club.root}"',
        club.root: member.get_absolute_url(),
        f"{club.root}/members": member.get_absolute_url(),
    }.items():
        assert link in client_of(None).get(page, {"q": typed}).text, page
        assert link not in client_of(None).get(page, {"q": f"{typed}x"}).text, page
    assert ">Edit<" in club.client.get(f"{club.root}/results", {"name": typed}).text
    assert "can organise" in said(club.post("organisers/add", name=typed))


def test_an_accent_still_makes_another_account_and_the_exact_name_wins():
    accented, other = PlayerFactory(name="José"), PlayerFactory(name="Josè")
    assert called(Player.objects.all(), "jose") is None
    Player(name="Jose", pub="a" * 64).full_clean()
    bare = PlayerFactory(name="Jose")
    assert [called(Player.objects.all(), name) for name in ("jose", "josé", "JOSÈ")] == [
        bare,
        accented,
        other,
    ]


def test_a_search_follows_a_change_of_name():
    player = Player.objects.create_guest()
    assert not Player.objects.filter(plain__contains="guest").exists()
    player.name = "Renée"
    player.save(update_fields=["name"])
    assert called(Player.objects.all(), "renee") == player


@pytest.mark.parametrize("pair", [("कमल", "कुमल"), ("がき", "かき"), ("'", "-")])
def test_marks_that_are_letters_stay(pair):
    assert len({"", *map(names.plain, pair)}) == 3


@pytest.mark.parametrize("address", ["/leaderboard", "/ladders", "/ladders/tuesday-club/log", "/api/docs"])
def test_a_trailing_slash_leads_to_the_page(client, address):
    Club()
    response = client.get(f"{address}/?q=a/", follow=True)
    assert (response.redirect_chain, response.status_code) == ([(f"{address}?q=a/", 301)], 200)


def test_a_slash_keeps_a_post_and_leads_nowhere_else(client):
    assert client.post("/ladders/").status_code == 308
    assert client.get("/admin/").url.startswith("/admin/login/")
    assert [client.get(path).status_code for path in ("/", "/nothing/", "/%2Fexample.org/")] == [
        200,
        404,
        404,
    ]

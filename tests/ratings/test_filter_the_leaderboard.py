import csv
import io
from datetime import timedelta

import pytest
from django.utils import timezone

from ratings.models import Ladder, Member
from ratings.results.amending import withhold
from ratings.views import leaderboard
from tests.clients import client_of
from tests.factories import LadderFactory, MemberFactory, PlayerFactory, duel
from tests.ratings.league import settle
from tests.ratings.reading import listed, names, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def players():
    """Ann and Bo are regulars who left 100 days ago. Cy and Di are new, and Ed has one game."""
    ann, bo, cy, di, ed = players = [PlayerFactory(name=name) for name in ("Ann", "Bo", "Cy", "Di", "Ed")]
    for game in range(21):
        duel(*[ann, bo][:: 1 if game % 3 else -1], length=7, at=timezone.now() - timedelta(days=100))
    for _ in range(3):
        duel(cy, di)
    duel(di, ed)
    settle()
    return players


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "Ann Bo Cy Di"),
        ("minGames=20", "Ann Bo"),
        ("minGames=4", "Ann Bo Di"),
        ("active=90", "Cy Di"),
        ("active=365", "Ann Bo Cy Di"),
        ("active=30&minGames=1", "Cy Di Ed"),
        ("provisional=hide", "Ann Bo"),
        ("provisional=hide&active=30", ""),
    ],
)
def test_the_page_and_the_export_obey_each_filter(client, players, query, expected):
    page = client.get(f"/leaderboard?{query}")
    assert sorted(names(page)) == expected.split()
    assert sum(page.context["board"].tiers) == len(expected.split())
    assert [(row["rank"], row["name"]) for row in exported(client, f"/leaderboard.csv?{query}")] == listed(
        page
    )


def exported(client, address):
    return list(csv.DictReader(io.StringIO(client.get(address).content.decode("utf-8-sig"))))


def test_two_players_find_themselves_after_their_first_match(client):
    duel(PlayerFactory(name="Ann"), PlayerFactory(name="Bo"))
    page = client.get("/leaderboard")
    assert listed(page) == [("–", "Ann"), ("–", "Bo")]
    assert "Nobody has 3 rated matches yet" in page.text


def test_the_tiers_of_established_players_are_counted(client, players):
    page = client.get("/leaderboard?minGames=1")
    assert sum(page.context["board"].established_tiers) == 2
    chart = words(page).partition("Where tiers start")[2]
    assert chart.startswith(" Platinum 21Platinum 10Gold 20Gold 11 A player has")


def test_jump_to_me_finds_my_page_and_drops_filters_that_hide_me(client, players, monkeypatch):
    monkeypatch.setattr(leaderboard, "PAGE", 1)
    assert "Jump to me" not in client.get("/leaderboard?me=1").text
    for player in players:
        client = client_of(player)
        page = client.get("/leaderboard?me=1&q=x&provisional=hide", follow=True)
        assert names(page) == [player.name]
        assert page.redirect_chain[0][0].endswith("#me")
        assert 'id="me"' in page.text
    withhold(Member.of(player, Ladder.objects.online()), True)
    assert "You are not on this leaderboard" in client.get("/leaderboard?me=1").text
    assert "Ed" not in [row["name"] for row in exported(client, "/leaderboard.csv?minGames=1")]


def test_a_large_ladder_is_searched_by_the_start_of_a_name_first(client, monkeypatch):
    monkeypatch.setattr(leaderboard, "SEARCHED_INSIDE", 1)
    duel(PlayerFactory(name="Anna"), PlayerFactory(name="Joanna"))
    assert names(client.get("/leaderboard?q=ANN")) == ["Anna"]
    assert names(client.get("/leaderboard?q=ANN&inside=1")) == ["Anna", "Joanna"]
    assert names(client.get("/leaderboard?q=oan")) == ["Joanna"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+1", "-1", "@A1", "＝1")),
        ("a;=1", "a;'=1"),
        ('a;"=1', "a;'\"=1"),
        *((name, name) for name in ('Zoë, "Z"', "Ann-Marie")),
    ],
)
def test_an_exported_name_stays_text(client, name, cell):
    club = LadderFactory(slug="kent")
    duel(MemberFactory(ladder=club, name=name), MemberFactory(ladder=club), ladder=club)
    first = exported(client, "/ladders/kent/leaderboard.csv?minGames=1")[0]
    assert "|".join(first.values()) == f"1|{cell}|1662|290|1082|Master 1|1|1|1|0|True|True"

import pytest

from tests.factories import LadderFactory
from tests.ratings.reading import words

pytestmark = pytest.mark.django_db
DUEL = {"rating1": 1500, "rd1": 350, "place1": 1, "rating2": 1500, "rd2": 350, "place2": 2, "length": 7}


def outcome(client, path="/ratings", **changes):
    return words(client.get(path, DUEL | changes, headers={"HX-Target": "calculated"}))


def test_it_rates_duels_and_teams(client):
    assert "Side 1Rating 1500 → 1784, RD 350 → 236.+283.6" in outcome(client)
    teams = outcome(client, rating1=[1000, 2000], rd1=[100] * 2, rating2=[1500] * 2, rd2=[100] * 2, length=1)
    assert all(part in teams for part in ("+48.6", "+5.4", "Carry100.0", "Carry−100.0"))


def test_players_and_sides_come_and_go(client):
    assert "Side 2, player 2" in outcome(client, add=2)
    assert "Against side 3" in outcome(client, add="side")
    assert "Side 3" not in outcome(client, rating3=1, rd3=50, place3=3, drop="1-1")


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"rd2": 0}, "s RD must be a number from 1 to 1000"),
        ({"rating1": "nan"}, "s rating must be a number"),
        ({"place1": ""}, "s place must be a whole number"),
        ({"length": 1000}, "length must be a whole number from 0 to 999"),
        ({"drop": "1-1"}, "needs 2 to 16 sides"),
        ({"rating1": [1] * 32, "rd1": [50] * 32}, "at most 32 players"),
    ],
)
def test_a_slip_is_named(client, changes, problem):
    assert problem in outcome(client, **changes)


def test_the_extremes_are_rated(client):
    assert "Side 1, player 31" in outcome(client, rating1=[1] * 31, rd1=[50] * 31)
    assert "Side 2" in outcome(client, rating1=20_000, rating2=-10_000, rd1=1, rd2=1, length=999)
    assert "Side 2" in outcome(client, rating1=-10_000, rating2=20_000, rd1=1000, rd2=1, length=999)


def test_a_clubs_version_uses_and_states_its_settings(client):
    LadderFactory(slug="kent", overrides={"length_power": 0, "handicap": 0, "carry": 0, "rd_floor": 350})
    assert "+162.3" in outcome(client, "/ladders/kent/ratings")
    page = words(client.get("/ladders/kent/ratings"))
    for part in "every length weighs the same", "has no handicap", "makes no difference", "RD floor350":
        assert part in page

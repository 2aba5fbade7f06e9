import pytest

from clubs.models import NameClaim
from tests.clubs.club import said
from tests.factories import PlayerFactory


@pytest.fixture
def players(club):
    return {member.name: member.player for member in club.join("Ann", "Bo", "Cy", "Di", keyed=True)}


@pytest.fixture
def report(club, players):
    club.enter("Ann + Bo", "Cy", by=players["Ann"])
    return f"reports/{club.ladder.reports.get().pk}"


def test_a_name_is_claimed_with_an_organisers_approval(club):
    [ann, _], player, impostor = club.join("Ann", "Bo"), PlayerFactory(), PlayerFactory()
    assert "This is me" in club.get(f"member/{ann.pk}", by=player).text
    for each in impostor, player, player:
        club.post(f"members/{ann.pk}/claim", by=each)
    assert club.enter("Ann", "Bo", by=player).status_code == 403
    assert club.get("").text.count("says they are") == 2
    club.post(f"claims/{NameClaim.objects.get(player=player).pk}/approve")
    assert (club.member("Ann").player, NameClaim.objects.count()) == (player, 0)
    assert "claimed already" in said(club.post(f"members/{ann.pk}/claim", by=impostor))
    assert "already, as Ann" in said(club.post(f"members/{club.member('Bo').pk}/claim", by=player))
    club.enter("Ann", "Bo", by=player)
    assert club.ladder.reports.count() == 1
    club.post(f"members/{ann.pk}/unlink")
    assert (club.member("Ann").player, club.ladder.reports.count()) == (None, 0)


@pytest.mark.parametrize("name", ["Cy", "an organiser"])
def test_a_report_counts_once_when_it_is_confirmed(club, players, report, name):
    assert not club.games
    assert ">Confirm<" in club.get("", by=players.get(name)).text
    club.post(f"{report}/confirm", by=players.get(name))
    assert "answered already" in said(club.post(f"{report}/confirm"))
    assert club.games == {"Ann": 1, "Bo": 1, "Cy": 1}


@pytest.mark.parametrize("name", ["Ann", "Bo", "Di"])
def test_no_reporter_teammate_or_bystander_confirms(club, players, report, name):
    assert ">Confirm<" not in club.get("", by=players[name]).text
    assert club.post(f"{report}/confirm", by=players[name]).status_code == 403
    assert not club.games


@pytest.mark.parametrize(("name", "verb"), [("Ann", "Withdrew"), ("Cy", "Rejected")])
def test_a_report_can_be_turned_down(club, players, report, name, verb):
    club.post(f"{report}/reject", by=players[name])
    assert (club.games, club.ladder.reports.count()) == ({}, 0)
    assert club.log[-1].startswith(verb)


def test_members_report_only_their_own_results_among_members(club, players):
    assert "that you played in" in club.enter("Bo", "Cy", by=players["Ann"]).text
    assert "Zed is not on this ladder" in club.enter("Ann", "Zed", enrol="Zed", by=players["Ann"]).text
    assert (club.ladder.reports.count(), club.ladder.members.count()) == (0, 4)

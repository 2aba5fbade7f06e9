from clubs import deleting
from ratings.models import Ladder, Member, Player, Result
from tests.clubs.club import said, work
from tests.factories import PlayerFactory
from tests.ratings.league import assert_in_step

FILE = "date,winner,loser\n2026-01-13,Ann,Bo\n2026-01-14,Ann,Typo"


def test_a_member_goes_once_no_result_that_counts_has_them(club):
    club.bring(FILE)
    page = f"members/{club.member('Typo').pk}"
    assert "Typo has results" in said(club.post(f"{page}/remove"))
    club.post(f"results/{club.ladder.results.latest('at').pk}/void")
    work()
    assert "1 voided result would go too" in club.get(page).text
    for _ in range(2):
        assert "off the ladder" in said(club.post(f"{page}/remove"))
    work()
    assert_in_step(club.ladder)
    assert (club.games, club.ladder.members.count()) == ({"Ann": 1, "Bo": 1}, 2)
    assert club.log[-1] == "Removed the member Typo."


def test_a_member_goes_straight_after_their_result_is_corrected(club):
    club.bring(FILE)
    club.enter("Ann", "Bo", page=f"results/{club.ladder.results.latest('at').pk}")
    club.post(f"members/{club.member('Typo').pk}/remove")
    work()
    assert_in_step(club.ladder)
    assert club.upload(FILE.replace("Typo", "Bo")).preview["new"] == 0
    assert club.get(f"member/{club.member('Ann').pk}/ledger").status_code == 200


def test_a_member_in_a_waiting_report_stays(club):
    [ann], [bo] = club.join("Ann", keyed=True), club.join("Bo")
    club.enter("Ann", "Bo", by=ann.player)
    assert "in a report" in said(club.post(f"members/{bo.pk}/remove"))


def test_the_founder_deletes_the_ladder_by_typing_its_name(club, monkeypatch):
    club.bring(FILE)
    other = club.ladder.organisers.create(player=PlayerFactory()).player
    assert club.post("settings/delete", by=other, ladder="Tuesday Club").status_code == 403
    assert "Nothing was deleted" in said(club.post("settings/delete", ladder="Tuesday"))
    with monkeypatch.context() as patch:
        patch.setattr(deleting, "MOST_ENTRIES_TO_DELETE", 3)
        assert "Undo the import of “club.csv”" in said(club.post("settings/delete", ladder="Tuesday Club"))
    assert club.post("settings/delete", ladder="tuesday club").url == "/ladders"
    work()
    assert (club.get("").status_code, Member.objects.count(), Result.objects.count()) == (404, 0, 0)


def test_with_the_founder_banned_any_organiser_may(club):
    other = club.ladder.organisers.create(player=PlayerFactory()).player
    Player.objects.filter(pk=club.organiser.pk).update(status=Player.Status.BANNED)
    club.post("settings/delete", by=other, ladder="Tuesday Club")
    assert not Ladder.objects.filter(pk=club.ladder.pk).exists()

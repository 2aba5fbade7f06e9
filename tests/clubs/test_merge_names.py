import pytest

from clubs.spelling import lookalikes
from tests.clubs.club import Club, assert_rated_as, said, work
from tests.factories import PlayerFactory

FILE = """date,winner,loser
2024-01-02,Bob,Ann
2024-01-03,Bob,Cy
2024-01-09,Cy,Robert
2026-02-01,Robert,Ann
"""


@pytest.mark.parametrize("preset", ["backgammon", "glickod"])
def test_two_names_become_one_member_even_in_later_files(db, preset, tmp_path):
    club = Club(preset=preset)
    club.bring(FILE)
    page = f"members/{club.member('Bob').pk}/merge"
    assert "takes over 2 results" in club.post(page, into="robert").text
    assert "Bob" in club.games
    club.post(page, into="Robert", sure="")
    work()
    (tmp_path / "one.csv").write_text(FILE.replace("Bob", "Robert"))
    assert_rated_as(club.ladder, tmp_path / "one.csv")
    assert club.log[-1] == "Merged Bob into Robert."
    club.post(f"members/{club.member('Ann').pk}", name="Ann Lee")
    assert club.bring(FILE + "2026-02-02,Bob,Ann\n").added == 1
    assert club.games == {"Robert": 5, "Ann Lee": 3, "Cy": 2}
    assert "now as Robert" in said(club.post("members/add", name="bob"))


def test_a_key_and_its_reports_follow_the_merge(club):
    [bob], _ = club.join("Bob", keyed=True), club.join("Robert", "Ann")
    club.enter("Bob", "Ann", by=bob.player)
    club.post(f"members/{bob.pk}/merge", into="Robert", sure="")
    club.post(f"reports/{club.ladder.reports.get().pk}/confirm")
    assert (club.member("Robert").player, club.games) == (bob.player, {"Robert": 1, "Ann": 1})


def test_a_merge_waits_for_the_new_figures_and_keeps_claims_and_addresses(club):
    club.bring(FILE)
    bob, robert, [rob] = club.member("Bob"), club.member("Robert"), club.join("Rob")
    claim = bob.claims.create(player=PlayerFactory())
    waiting, again = (club.post(f"members/{bob.pk}/merge", into="Robert", sure="").url for _ in range(2))
    assert waiting == again
    assert "being rated again" in club.client.get(waiting).text
    work()
    assert "<dt>Matches</dt><dd>4</dd>" in club.client.get(waiting, follow=True).text
    club.post(f"members/{robert.pk}/merge", into="Rob", sure="")
    assert club.get(f"member/{bob.pk}/ledger").url == f"{rob.get_absolute_url()}/ledger"
    assert Club("Other").get(f"member/{bob.pk}").status_code == 404
    club.post(f"claims/{claim.pk}/approve")
    assert club.member("Rob").player == claim.player


def test_a_claim_that_a_merge_must_end_is_named_first(club):
    [bob], _ = club.join("Bob"), club.join("Robert", keyed=True)
    bob.claims.create(player=PlayerFactory(name="Bobby"))
    assert "<bdi>Bobby</bdi> will be declined" in club.post(f"members/{bob.pk}/merge", into="Robert").text
    club.post(f"members/{bob.pk}/merge", into="Robert", sure="")
    assert club.log[-2] == "Declined Bobby's claim to be Bob."


def test_two_people_are_not_merged(club):
    [ann, _], [cy, _] = club.join("Ann", "Bo"), club.join("Cy", "Di", keyed=True)
    club.enter("Ann", "Bo")
    for member, into, cause in (
        (ann, "Bo", "both in a result"),
        (cy, "Di", "different keys"),
        (cy, "cy", "another"),
    ):
        assert cause in said(club.post(f"members/{member.pk}/merge", into=into, sure=""))
    assert club.ladder.members.count() == 4


@pytest.mark.parametrize(
    "pair",
    ["Jon Smith/John Smith", "Smith, Zoe/Zoë Smith", "Ann L./Ann Lee", "Ann/Ann Lee", "Micheal/Michael"],
)
def test_names_that_look_alike(pair):
    one, other = pair.split("/")
    assert list(lookalikes([one], [other])) == [(one, other)]
    assert list(lookalikes([one, other], [])) == [(other, one)]


@pytest.mark.parametrize(
    "pair", ["Ann/Dan", "Team 12/Team 13", "Ann Lee/Ann Low", "Ann K/Ann M", "Mark/Park"]
)
def test_names_that_do_not(pair):
    assert not list(lookalikes(pair.split("/"), []))


def test_a_merge_that_cannot_be_made_is_refused_before_it_asks(club):
    club.enter("Eve", "Flo", enrol="Eve + Flo")
    assert "both in a result" in said(club.post(f"members/{club.member('Eve').pk}/merge", into="Flo"))

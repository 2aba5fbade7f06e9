import pytest

from ratings.models import Kind, Ladder
from tests.clubs.club import said, work
from tests.ratings.league import assert_in_step


@pytest.fixture(autouse=True)
def members(club):
    return club.join("Ann", "Bo", "Cy", "D'Arcy", "C++")


@pytest.mark.parametrize(
    ("sides", "more", "summary"),
    [
        (["ann", " BO "], {"points0": 7, "points1": 3}, "Ann (7) beat Bo (3)"),
        (["Ann+Bo", "Cy + D’Arcy"], {}, "Ann + Bo beat Cy + D'Arcy"),
        (["C++", "Ann + Bo"], {}, "C++ beat Ann + Bo"),
        (["Ann + C++", "Bo"], {"tied1": "on"}, "Ann + C++ drew with Bo"),
        (["Cy", "Ann", "", "Bo", "C++"], {"tied3": "on"}, "1. Cy, 2. Ann, 2. Bo, 4. C++"),
    ],
)
def test_any_line_up_counts_at_once(club, sides, more, summary):
    assert said(club.enter(*sides, length=7, **more)) == f"Saved: {summary}."
    assert_in_step(club.ladder)
    assert club.ladder.results.get().length == 7
    assert club.log[-1].startswith(f"Entered: {summary}, length 7")
    assert not Ladder.objects.online().results.exists()


@pytest.mark.parametrize(
    ("sides", "more", "cause"),
    [
        (["Ann"], {}, "at least two sides"),
        (["Ann", "Bo + ANN"], {}, "Ann is in this result twice"),
        (["Ann", "+"], {}, "A side has 1 to 100"),
        (["Ann", "Z\u202eed"], {}, "invisible"),
        (["Ann", "Bo"], {"points0": "nan"}, "Enter a number"),
        (["Ann", "Zed"], {"day": "2999-01-01", "enrol": "Zed"}, "in the future"),
        (["Ann", "Bo"], {"day": "0026-01-13"}, "year in four digits"),
    ],
)
def test_a_fault_is_named_and_changes_nothing(club, sides, more, cause):
    assert cause in club.enter(*sides, **more).text
    assert (club.ladder.results.count(), club.ladder.members.count(), len(club.log)) == (0, 5, 1)


def test_an_unknown_name_joins_only_after_a_second_press(club):
    assert "Did you mean Ann?" in club.enter("Anne", "Bo").text
    assert club.enter("Annie", "Bo", enrol="Anne").status_code == 200
    assert not club.games
    club.enter("Anne", "Bo", enrol="Anne")
    assert club.games == {"Anne": 1, "Bo": 1}


def test_a_form_sent_twice_counts_once_and_a_rematch_counts_again(club):
    for token, loser in ("a", "Bo"), ("a", "Bo"), ("b", "Bo"), ("b", "Cy"):
        club.enter("Ann", loser, token=token)
    assert club.games == {"Ann": 3, "Bo": 2, "Cy": 1}


def test_back_dating_correcting_voiding_and_restoring(club):
    club.enter("Ann", "Bo")
    club.enter("Cy", "Ann", day="2026-01-13")
    work()
    assert_in_step(club.ladder)
    page = f"results/{club.ladder.results.earliest('at').pk}"
    found = club.get("results?name=cy&day=2026-01-13").text
    assert (page in found, found.count(">Edit<")) == (True, 1)
    assert 'value="2026-01-13"' in club.get(page).text

    club.enter("Bo", "Cy", page=page, day="2026-01-06", reason="Misheard")
    work()
    assert_in_step(club.ladder)
    assert club.games == {"Ann": 1, "Bo": 2, "Cy": 1}
    assert club.log[-1] == (
        "Corrected: Cy beat Ann, length 1, on 2026-01-13. "
        "It is now: Bo beat Cy, length 1, on 2026-01-06. Reason: Misheard"
    )
    assert "Misheard" in club.member("Ann").ledger.get(kind=Kind.CORRECTION).note

    for action, players in ("void", 2), ("restore", 3):
        club.post(f"{page}/{action}")
        work()
        assert_in_step(club.ladder)
        assert len(club.games) == players
    assert [line.split(":")[0] for line in club.log[-2:]] == ["Voided", "Restored"]

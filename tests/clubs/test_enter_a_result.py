import pytest

from ratings.models import Kind, Ladder
from tests.clubs.club import answer_to, hidden_in, said, work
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
    saved = said(club.enter(*sides, length=7, day="2026-01-13", **more))
    assert saved == f"Saved: {summary} (7-point match, 13 Jan 2026)."
    work()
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
        (["Ann", "Bo"], {"day": "0001-01-01"}, "year in four digits"),
        (["Ann", "Bo", "Cy", "C++"], {"shape": "2 2"}, "“Doubles” is 2 against 2"),
        (["Ann", "Bo", "Cy"], {"shape": "1 1"}, "these names are 1 against 1 against 1"),
        (["Ann + Bo", "Cy"], {"shape": "1 2"}, "Choose another shape"),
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
    for token, loser in ("a", "Bo"), ("a", "Bo"), ("a", "Cy"):
        assert said(club.enter("Ann", loser, token=token)).startswith("Saved")
    asked = club.enter("Ann", "Bo", token="b")
    assert club.games == {"Ann": 2, "Bo": 1, "Cy": 1}
    for _ in range(2):
        club.enter("Ann", "Bo", token="b", **answer_to(asked))
    assert club.games == {"Ann": 3, "Bo": 2, "Cy": 1}


def test_a_name_may_be_typed_without_its_accents(club):
    club.join("José", "Zoë", "Zoé")
    assert "Saved: José beat Ann" in said(club.enter("jose", "Ann"))
    assert "Not on this ladder yet: Zoe" in club.enter("Zoe", "Ann").text


def test_the_date_and_length_stay_for_the_next_result(club):
    page = club.client.get(club.enter("Ann", "Bo", day="2026-01-13", length=5, shape="").url).text
    assert all(each in page for each in ('value="2026-01-13"', 'value="5"', 'value="" checked>Table'))


def test_the_next_page_shows_what_the_result_did(club):
    page = club.client.get(club.enter("Ann", "Bo").url).text
    assert f"<b>{club.member('Ann').standing.rating:.0f}</b>" in page


def test_a_winner_with_fewer_points_is_asked_about(club):
    asked = club.enter("Ann", "Bo", points0=2, points1=7)
    assert "Ann finished ahead of Bo with fewer points, 2 to 7" in asked.text
    assert club.enter("Ann", "Bo", points0=3, points1=7, **answer_to(asked)).status_code == 200
    assert not club.games
    club.enter("Ann", "Bo", points0=2, points1=7, **answer_to(asked))
    page = f"results/{club.ladder.results.get().pk}"
    assert "Corrected" in said(club.enter("Ann", "Bo", points0=2, points1=7, length=7, page=page))


def test_a_correction_is_asked_about_its_points_too(club):
    club.enter("Ann", "Bo", points0=7, points1=2)
    page = f"results/{club.ladder.results.get().pk}"
    assert "fewer points" in club.enter("Bo", "Ann", points0=2, points1=7, page=page).text


def test_points_are_shown_only_where_some_were_recorded(club):
    club.enter("Ann", "Bo")
    assert "Points" not in club.get("").text + club.get(f"member/{club.member('Ann').pk}").text
    club.enter("Cy", "Bo", points0=7, points1=0)
    assert ("7–0" in club.get("").text, "0–0" in club.get("").text) == (True, False)


def test_a_stale_correction_is_refused_and_says_what_changed(club):
    club.enter("Ann", "Bo", day="2026-01-13", length=5)
    page = f"results/{club.ladder.results.get().pk}"
    opened = hidden_in(club.get(page)) | {"page": page, "day": "2026-01-13"}
    for _ in range(2):
        assert said(club.enter("Bo", "Ann", length=5, **opened)).startswith("Corrected")
    assert said(club.enter("Ann", "Bo", length=7, **opened)) == (
        "Your correction, to Ann beat Bo (7-point match, 13 Jan 2026), was not saved. "
        "This result was changed after you opened it. It was: Ann beat Bo (5-point match, 13 Jan 2026). "
        "It is now: Bo beat Ann (5-point match, 13 Jan 2026)."
    )
    assert "Nothing was voided" in said(club.enter(**opened | {"page": f"{page}/void"}))
    assert [line.split(":")[0] for line in club.log[1:]] == ["Entered", "Corrected"]

    opened |= hidden_in(club.get(page))
    club.post(f"members/{club.member('Ann').pk}", name="Ann Lee")
    assert said(club.enter("Bo", "Ann Lee", length=7, **opened)).startswith("Corrected")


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
    assert "Misheard" in str(club.member("Ann").ledger.get(kind=Kind.REVERSAL).note)

    for action, players in ("void", 2), ("restore", 3):
        club.post(f"{page}/{action}")
        work()
        assert_in_step(club.ladder)
        assert len(club.games) == players
    assert [line.split(":")[0] for line in club.log[-2:]] == ["Voided", "Restored"]

"""One match, told to the ladder by several people."""

import pytest

from tests.clients import client_of
from tests.clubs.club import answer_to, hidden_in, said

MATCH = {"length": 5, "day": "2026-01-13"}


@pytest.fixture
def players(club):
    return {member.name: member.player for member in club.join("Ann", "Bo", "Cy", keyed=True)}


def counts(club):
    return club.ladder.results.count(), club.ladder.reports.count()


@pytest.mark.parametrize("second", ["Bo", "an organiser"])
def test_matching_reports_confirm_each_other_and_a_second_match_is_one_tap(club, players, second):
    club.enter("Ann", "Bo", by=players["Ann"], **MATCH)
    assert "Reported by <bdi>Ann</bdi>" in club.get("").text
    sent = {"by": players.get(second), "points0": 5, "points1": 2, "token": "t", **MATCH}
    confirmed = club.enter("Ann", "Bo", **sent)
    assert "That confirms Ann's report" in said(confirmed)
    assert said(club.enter("Ann", "Bo", **sent)).endswith("13 Jan 2026).")
    assert counts(club) == (1, 0)
    assert club.log[-1] == "Confirmed Ann's report: Ann (5) beat Bo (2), length 5, on 2026-01-13."
    assert players["Ann"].name not in club.get("log").text

    page = client_of(players.get(second) or club.organiser).get(confirmed.url)
    page.content = page.content.split(b'id="entry"')[0]
    for _ in range(2):
        club.post("enter", by=players.get(second), **hidden_in(page))
    assert counts(club) == ((1, 1) if second == "Bo" else (2, 0))


@pytest.mark.parametrize(
    ("first", "second", "differing"),
    [
        ("an organiser", "Ann", {}),
        ("an organiser", "an organiser", {"length": 7}),
        ("an organiser", "Cy", {"day": "2026-01-14"}),
        ("Ann", "Ann", {}),
        ("Ann", "Bo", {}),
        ("Ann", "Cy", {"length": 1}),
        ("Ann", "Cy", {"day": "2026-01-14"}),
        ("Ann", "Cy", {"points0": 5, "points1": 4}),
    ],
)
def test_anything_else_that_looks_the_same_is_asked_about(club, players, first, second, differing):
    club.enter("Ann + Bo", "Cy", by=players.get(first), points0=5, points1=0, **MATCH)
    before, sent = counts(club), {"by": players.get(second), **MATCH, **differing}
    asked = club.enter("Bo + Ann", "Cy", **sent)
    assert ("this already" in asked.text, counts(club)) == (True, before)
    club.enter("Bo + Ann", "Cy", **sent, **answer_to(asked))
    for report in club.ladder.reports.order_by("-pk"):
        club.post(f"reports/{report.pk}/confirm")
    assert counts(club) == (2, 0)


def test_another_winner_another_day_or_a_voided_result_is_no_repeat(club, players):
    club.enter("Ann", "Bo", **MATCH)
    club.post(f"results/{club.ladder.results.get().pk}/void")
    for sides, day in (
        (("Ann", "Bo"), "2026-01-13"),
        (("Bo", "Ann"), "2026-01-13"),
        (("Ann", "Bo"), "2026-01-14"),
    ):
        assert said(club.enter(*sides, day=day)).startswith("Saved")


def test_two_matches_that_both_players_report_count_twice(club, players):
    club.enter("Ann", "Bo", by=players["Ann"])
    club.enter("Ann", "Bo", by=players["Ann"], **answer_to(club.enter("Ann", "Bo", by=players["Ann"])))
    for _ in range(3):
        club.enter("Ann", "Bo", by=players["Bo"])
    assert counts(club) == (2, 0)


def test_a_report_that_a_file_brought_meanwhile_is_not_confirmed_unawares(club, players):
    club.enter("Ann", "Bo", by=players["Ann"], **MATCH)
    club.bring("date,winner,loser\n2026-01-13 19:30,Ann,Bo\n")
    page = f"reports/{club.ladder.reports.get().pk}/confirm"
    assert "Confirm as another match" in club.get("").text
    assert "has that result already" in said(club.post(page))
    club.post(page, again="")
    assert counts(club) == (2, 0)


@pytest.mark.parametrize("day", ["2026-01-12", "2026-01-14"])
def test_a_waiting_report_that_is_a_day_out_from_a_file_is_not_confirmed_unawares(club, players, day):
    club.enter("Ann", "Bo", by=players["Ann"], **MATCH)
    club.bring(f"date,winner,loser\n{day},Ann,Bo\n")
    assert "has that result already" in said(club.post(f"reports/{club.ladder.reports.get().pk}/confirm"))
    assert counts(club) == (1, 1)


@pytest.mark.parametrize(
    ("day", "asked"), [("2026-01-12", True), ("2026-01-14", True), ("2026-01-15", False)]
)
def test_a_confirmed_report_may_still_be_a_day_out(club, players, day, asked):
    club.enter("Ann", "Bo", by=players["Ann"], **MATCH)
    club.post(f"reports/{club.ladder.reports.get().pk}/confirm")
    assert club.upload(f"date,winner,loser\n{day},Ann,Bo\n").preview["doubts"] == asked
    assert ("this already" in club.enter("Ann", "Bo", day=day).text) == asked
    assert counts(club) == (1 if asked else 2, 0)

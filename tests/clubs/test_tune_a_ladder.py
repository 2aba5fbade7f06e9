import pytest

from clubs import tuning
from clubs.models import Tuning
from ratings.models import Ladder
from tests.clubs.club import said, work
from tests.ratings.engine.leagues import HERE
from tests.ratings.league import assert_in_step


def test_tuning_needs_results(club):
    assert "at least 50 results" in said(club.post("tuning"))


@pytest.mark.parametrize("results", [0, 1, 3])
def test_an_older_club_is_offered_the_club_preset_with_a_preview(club, results):
    club.join("Ann", "Bo")
    for day in range(results):
        club.enter("Ann", "Bo", day=f"2026-01-1{day}")
    assert "play backgammon?" not in club.get("").text
    club.ladder.organisers.update(to_be_asked=True)
    assert "play backgammon?" in club.get("").text
    club.post("tuning", preset="club")
    work()
    page = club.get("tuning").text
    assert ("Starting RD" in page, "The top would be" in page) == (True, results > 0)
    assert Ladder.objects.get(pk=club.ladder.pk).preset == "backgammon"
    club.post(f"tuning/{Tuning.objects.get().pk}/adopt")
    work()
    assert_in_step(club.ladder)
    assert (club.ladder.preset, club.ladder.overrides) == ("club", {})
    assert "play backgammon?" not in club.get("").text


def test_tuned_settings_are_shown_before_they_are_adopted(club, monkeypatch):
    rows = (HERE / "league.csv").read_text().splitlines()
    club.bring("\n".join(row for row in rows if not row[0].isdigit() or int(row.split(",")[0]) < 80))
    with monkeypatch.context() as patch:
        patch.setattr(tuning, "tune", None)  # No request may call it.
        club.post("tuning")
        assert "Trying a few hundred" in club.get("tuning").text
    work()
    job, page = Tuning.objects.get(), club.get("tuning").text
    assert "Starting RD" in page
    assert "too few results" in page
    club.ladder.refresh_from_db()
    assert club.ladder.overrides == {}

    club.post(f"tuning/{job.pk}/adopt")
    work()
    assert_in_step(club.ladder)
    assert club.ladder.settings.to_dict() == job.preview["settings"]
    top, promised = club.ladder.standings.latest("conservative"), job.preview["leaders"][0]
    assert (top.member.name, [top.rating, top.rd]) == (promised["name"], pytest.approx(promised["new"]))
    assert "out of date" in said(club.post(f"tuning/{job.pk}/adopt"))

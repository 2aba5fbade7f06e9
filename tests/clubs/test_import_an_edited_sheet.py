"""A sheet comes back changed, or the ladder has changed since: its old rows are not added again."""

from io import StringIO

import pytest
from django.core.management import call_command

from ratings.models import Ladder
from tests.clients import client_of

DUELS = "date,winner,loser\n"


@pytest.fixture
def undated(club, tmp_path):
    def undated(rows, day):
        (tmp_path / "night.csv").write_text("\n".join(["winner,loser", *rows.split()]))
        printed = StringIO()
        options = "--yes", f"--date=2026-01-{day}"
        call_command("import", club.ladder.slug, tmp_path / "night.csv", *options, stdout=printed)
        return club.ladder.results.filter(at__day=day).count(), printed.getvalue().count("Skipped")

    return undated


@pytest.mark.parametrize(
    ("rows", "added", "skipped"),
    [
        ("Ann,Bo Di,Cy Ann,Jose Bo,Di", 1, 3),
        ("Bo,Di Ann,Bo Cy,Di Ann,Jose", 1, 3),
        ("Ann,Bo Cy,Ed Ann,José", 0, 3),
        ("Bo,Ann Di,Cy Ann,Jose", 3, 0),
        ("Ann,Jose Cy,Di Ann,Bo", 3, 0),
        ("Ann,Ed Cy,Flo Ann,Gil", 3, 0),
    ],
)
def test_an_edited_sheet_with_no_dates_is_told_from_the_next_weeks(undated, rows, added, skipped):
    undated("Ann,Bo Cy,Di Ann,Jose", 13)
    assert undated(rows, 20) == (added, skipped)


def test_a_sheet_with_no_dates_may_be_edited_as_it_grows(undated):
    undated("Ann,Bo Cy,Di", 10)
    assert undated("Ann,Bo Cy,Di Ann,Cy Bo,Di", 13) == (2, 0)
    assert undated("Ann,Bo Cy,Di Cy,Ann Bo,Di Di,Ann", 20) == (1, 2)
    assert undated("Ann,Bo Cy,Di Cy,Ann Bo,Di Di,Ann Ann,Cy", 27) == (1, 0)


@pytest.mark.parametrize(
    ("row", "doubts"),
    [("José,Bo", 1), ("Pepe,Bo", 1), ("José,Bo Smith", 1), ("Ed,Flo", 0), ("Cy,Bo", 0)],
)
def test_a_row_with_a_changed_name_is_asked_about(club, row, doubts):
    club.bring(f"{DUELS}2026-01-06,Cy,Di\n2026-01-13,Jose,Bo\n")
    preview = club.upload(f"{DUELS}2026-01-13,{row}\n2026-01-20,{row}\n").preview
    assert (preview["doubts"], preview["new"]) == (doubts, 2 - doubts)


def test_the_rows_of_closed_accounts_are_asked_about_every_time(club):
    leavers = club.join("Bo", "Zenobia", keyed=True)
    sheet = f"{DUELS}2026-01-06,Ann,Bo\n2026-01-06,Cy,Di\n2026-01-13,Bo,Zenobia\n"
    club.bring(sheet)
    for member in leavers:
        client_of(member.player).post("/key/close")
    assert club.upload(sheet).preview["doubts"] == 2
    job = club.bring(sheet)
    assert (job.added, club.ladder.members.count()) == (0, 5)
    assert "Zenobia" not in str(list(club.ladder.imports.values()))
    assert [club.bring(sheet + "2026-01-20,Bo,Cy\n").added for _ in range(2)] == [1, 0]


@pytest.mark.parametrize("first", ["", "America/New_York", "Pacific/Auckland"])
@pytest.mark.parametrize("then", ["America/New_York", "UTC", "Pacific/Honolulu"])
def test_a_change_of_zone_makes_no_row_new(club, first, then):
    sheet = (
        f"{DUELS}2026-01-13T19:00-0500,Ann,Bo\n2026-01-20T00:00-0500,Bo,Cy\n2026-01-27T20:00-0500,Cy,Ann\n"
    )
    Ladder.objects.filter(pk=club.ladder.pk).update(zone=first)
    club.bring(sheet)
    Ladder.objects.filter(pk=club.ladder.pk).update(zone=then)
    assert club.upload(sheet).preview["repeats"] == 3

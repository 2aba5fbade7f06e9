from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from ratings.models import Ladder
from tests.clubs.club import assert_rated_as
from tests.factories import PlayerFactory

pytestmark = pytest.mark.django_db(transaction=True)
FILE = "Day;Champion;Loser\n13.1.2026;Zoë;Bo\n20.1.2026;Zoë;Cy\n27.1.2026;Cy;Zoe\n"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "club.csv").write_text(FILE, "cp1252")

    def run(*options, ladder="tuesday"):
        printed, columns = StringIO(), ["--column=date=Day", "--column=winner=Champion"]
        call_command("import", ladder, tmp_path / "club.csv", *columns, *options, stdout=printed)
        return printed.getvalue()

    return run


def test_preview_import_repeat_and_undo(run, tmp_path):
    player = PlayerFactory()
    assert "--same 'Zoe=Zoë'" in run("--create=Tuesday", "--preview")
    assert not Ladder.objects.filter(slug="tuesday").exists()
    *_, number = run("--create=Tuesday", f"--organiser={player.name}", "--same=zoe=Zoë").split()
    ladder = player.organising.get().ladder
    (tmp_path / "clean.csv").write_text(
        FILE.replace("Zoe", "Zoë").replace("Day;Champion", "date;winner"), "utf-8"
    )
    assert_rated_as(ladder, tmp_path / "clean.csv")
    assert "Nothing was imported" in run()
    call_command("undo_import", "tuesday", number, stdout=StringIO())
    assert (ladder.results.count(), ladder.members.count()) == (0, 0)


def test_at_a_terminal_it_asks(run, monkeypatch):
    questions = []
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: questions.append(question) or "y")
    run("--create=Tuesday")
    assert questions == ["Is “Zoe” the same person as “Zoë”? [y/N] ", "Add 3 results? [y/N] "]
    assert Ladder.objects.get(slug="tuesday").members.count() == 3


def test_a_plan_is_dropped_if_another_import_lands_while_it_asks(club, run, monkeypatch):
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: run("--yes", ladder="tuesday-club") and "y")
    with pytest.raises(CommandError, match="Another import"):
        run("--same=Zoe=Zoë", ladder="tuesday-club")
    assert club.ladder.results.count() == 3


@pytest.mark.parametrize(
    ("ladder", "options", "cause"),
    [
        ("online", [], "only matches that were played on the site"),
        ("online", ["--create=Mine"], "already exists"),
        ("nowhere", [], "There is no ladder"),
        ("new", ["--create=New", "--same=Bo=Zoë"], "Row 2, .* are one member"),
        ("new", ["--preset=glicko2"], "need --create"),
        ("new", ["--create=New", "--same=Bob=Bo"], "not in the file"),
    ],
)
def test_refusals(run, ladder, options, cause):
    with pytest.raises(CommandError, match=cause):
        run(*options, ladder=ladder)
    assert not Ladder.objects.exclude(slug="online").exists()


def test_a_file_past_the_limit_is_refused_unread(run, tmp_path):
    with (tmp_path / "club.csv").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(CommandError, match="larger than 200 MB"):
        run("--create=Tuesday")

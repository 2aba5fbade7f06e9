import io
import sys
from datetime import timedelta

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from clubs.imports import drafts, running, writing
from clubs.imports.running import Run
from clubs.models import ImportFile
from ratings.jobs import run_due
from ratings.models import LedgerLine
from tests.clubs.club import Club, assert_rated_as, said, work
from tests.ratings.engine.leagues import HERE
from tests.ratings.league import assert_in_step

FILE = """date,winner,loser,length
2026-01-13,José,Bo,7
2026-01-13,José,Bo,7
2026-01-20,Cy,José,5
2026-01-27,Bo + Cy,José + Zoë,3
"""
GAMES = {"José": 4, "Bo": 3, "Cy": 2, "Zoë": 1}


def workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in FILE.splitlines():
        book.active.append(row.split(","))
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("preset", ["backgammon", "glickod"])
def test_a_league_is_rated_as_the_command_rates_it(db, preset):
    club = Club(preset=preset)
    job = club.upload((HERE / "league.csv").read_bytes())
    assert "Import 900 results" in club.get(f"import/{job.pk}").text
    assert not club.ladder.members.exists()
    club.act(job, "confirm")
    assert_rated_as(club.ladder, HERE / "league.csv")
    assert club.log[-1] == "Imported 900 results from “club.csv”."
    assert not ImportFile.objects.exists()


@pytest.mark.parametrize(
    "saved",
    [
        FILE.replace(",", ";").encode("cp1252"),
        FILE.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        ("Tuesday Club,,,\n\n" + FILE.replace("\n", "\n,,,\n").replace(",", " , ")).encode("utf-8-sig"),
        FILE.replace("date,winner", "DATE,Winner").replace("Cy,José", "Cy,JOSÉ").encode(),
        FILE.replace("2026-01-13", "13/01/2026").replace("2026-01-20", "20 Jan 2026").encode(),
        workbook(),
    ],
    ids=["semicolons", "utf-16", "title", "case", "dates", "xlsx"],
)
def test_a_file_as_people_save_it_is_the_same_file(club, saved, tmp_path):
    club.bring(saved)
    (tmp_path / "clean.csv").write_text(FILE, "utf-8")
    assert_rated_as(club.ladder, tmp_path / "clean.csv")
    assert club.upload(FILE).preview["new"] == 0


def test_names_with_emoji_are_rated_as_the_command_rates_them(club, tmp_path):
    text = FILE.replace("Bo", "Bo 👨\u200d🔧").replace("Cy", "Cy ❤\ufe0f")
    (tmp_path / "emoji.csv").write_text(text, "utf-8")
    assert club.bring(text).added == 4
    assert_rated_as(club.ladder, tmp_path / "emoji.csv")


def test_a_grown_file_adds_only_its_new_rows(club):
    club.bring(FILE)
    assert club.games == GAMES
    assert club.bring(FILE).added == 0
    club.enter("Zoë", "Bo", day="2026-02-03", length=5)
    grown = FILE + "2026-01-13,José,Bo,7\n2026-02-03,Zoë,Bo,5\n2025-12-30,Di,Cy,1\n"
    assert club.bring(grown).added == 2
    assert club.games == {"José": 5, "Bo": 5, "Cy": 3, "Zoë": 2, "Di": 1}
    assert club.bring(FILE, repeat="on").added == 4
    assert_in_step(club.ladder)


def test_an_edited_row_is_pointed_out(club):
    club.bring(FILE)
    job = club.upload(FILE.replace("Cy,José,5", "José,Cy,5"))
    assert "The ladder has 1 other result in those dates" in club.get(f"import/{job.pk}").text


def test_a_file_that_killed_the_worker_is_not_tried_for_ever(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(running, "read_for", lambda *_, **__: sys.exit())
        with pytest.raises(SystemExit):
            club.upload(FILE)
        work()
    assert "interrupted" in str(club.ladder.imports.get(state="preview").problem)


def test_times_of_day_tell_results_apart_where_both_have_one(club):
    times = [" 19:00", " 20:00", "", " 19:00"]
    files = [f"date,winner,loser\n2026-01-13{at},Ann,Bo" for at in times]
    assert [club.bring(file, add_row=2).added for file in files] == [1, 1, 0, 0]


def test_a_result_that_was_corrected_or_voided_does_not_come_back(club):
    club.bring(FILE)
    first, _, third, _ = club.ladder.results.order_by("pk")
    club.post(f"results/{first.pk}/void")
    club.enter("José", "Cy", page=f"results/{third.pk}", length=5, day="2026-01-21")
    assert club.upload(FILE).preview["new"] == 0
    assert club.upload(FILE.replace("20,Cy,José", "21,José,Cy")).preview["new"] == 0
    assert club.upload(FILE + "2026-01-21,José,Cy,5").preview["new"] == 1
    assert club.upload("date,winner,loser,length\n2026-01-21,José,Cy,5").preview["new"] == 0


def test_columns_and_dates_are_explained_by_the_organiser(club):
    job = club.upload("When,W1,W2,Beaten\n01/02/2026,Ann,Bo,Cy\n")
    assert "Column “Beaten”" in club.get(f"import/{job.pk}").text
    assert "as it stands" in said(club.post(f"import/{job.pk}/confirm"))
    columns = {"column0": "date", "column1": "winner", "column2": "winner", "column3": "loser"}
    assert "Row 2, column “When”" in str(club.act(job, "read", **columns).problem)
    [row] = club.act(job, "read", **columns, date_order="day-first").preview["sample"]
    assert (row["day"], row["summary"]) == ("2026-02-01", "Ann + Bo beat Cy")
    assert club.act(job, "confirm").added == 1


def test_lookalike_names_are_asked_about_and_remembered(club):
    club.join("Jose")
    more = FILE + "2026-02-03,Zoë,Bo,1\n2026-02-03,Zoe,Bo,1\n2026-02-03,Maria,Mario,1\n"
    job = club.upload(more)
    assert job.preview["alike"] == [["José", "Jose"], ["Zoe", "Zoë"]]
    club.act(job, "confirm", same=["0", "1"])
    assert club.games == {"Jose": 4, "Bo": 5, "Cy": 2, "Zoë": 3, "Maria": 1, "Mario": 1}
    assert club.upload(more).preview["new"] == 0


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("2026-02-30,Bo,Cy,1", "Row 6, column “date”"),
        ("2199-01-01,Bo,Cy,1", "Row 6, column “date”: 2199-01-01 is in the future."),
        ("2026-02-03,Bo,Cy,long", "Row 6, column “length”"),
        ("2026-02-03,Bo,***,1", "Row 6, column “loser”: “***”"),
    ],
)
def test_one_bad_row_stops_the_whole_file(club, row, problem):
    assert problem in str(club.bring(FILE + row).problem)
    assert not club.ladder.members.exists()


def test_a_file_past_the_limit_is_refused(club):
    file = SimpleUploadedFile("large.csv", b"\n" * (drafts.MAX_UPLOAD + 1))
    assert "larger than 20 MB" in said(club.post("import", file=file))
    assert not club.ladder.imports.exists()


def test_an_organisers_imports_on_all_ladders_share_one_quota(club, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_ENTRIES", 12)
    other = Club("Other", organiser=club.organiser)
    previewed, first = other.upload(FILE), club.bring(FILE)
    assert "name players 10 times" in str(other.act(previewed, "confirm").problem)
    assert "you have 2 left" in str(other.upload(FILE).problem)
    assert not other.ladder.members.exists()
    assert club.bring(FILE + "2026-02-03,Bo,Cy,1").added == 1
    assert Club("Someone else's").bring(FILE).added == 4
    club.act(first, "undo")
    assert other.bring(FILE).added == 4


def test_fresh_keys_cannot_fill_the_disk_together(club, monkeypatch):
    size = len(FILE.encode())
    for name, limit in {"SHARES": 1, "MAX_FILES": 1, "MAX_ENTRIES": 12, "MAX_UPLOAD": size}.items():
        monkeypatch.setattr(drafts, name, limit)
    assert club.bring(FILE).added == 4
    assert "no room" in str(Club("Second").upload(FILE).problem)
    third = Club("Third").post("import", file=SimpleUploadedFile("club.csv", FILE.encode()))
    assert "too many files waiting" in said(third)


def test_an_organiser_has_only_so_many_files_waiting(club):
    *others, last = (Club(name, organiser=club.organiser) for name in ("A", "B", "C"))
    for each in club, *others, club:
        each.upload(FILE)
    assert "3 files waiting" in said(last.post("import", file=SimpleUploadedFile("more.csv", b"date")))
    assert ImportFile.objects.count() == 3
    club.act(club.ladder.imports.get(), "confirm")
    assert last.upload(FILE).preview["new"] == 4


@pytest.mark.parametrize("content", [FILE, "not results"])
def test_a_forgotten_file_goes_after_a_day(club, time_machine, content):
    club.upload(content)
    for hours, kept in (23, 1), (2, 0):
        time_machine.move_to(timezone.now() + timedelta(hours=hours))
        work()
        assert club.ladder.imports.count() == ImportFile.objects.count() == kept


@pytest.mark.parametrize("preset", ["backgammon", "glickod"])
def test_undoing_leaves_the_ladder_as_it_was(db, preset):
    def ledgers():
        return list(LedgerLine.objects.order_by("pk").values_list("member", "kind", "result"))

    club = Club(preset=preset)
    club.enter("Bo", "Di", enrol="Bo + Di")
    work()
    before, job = ledgers(), club.bring(FILE.replace("2026", "2024"))
    club.enter("José", "Cy", page=f"results/{club.ladder.results.latest('pk').pk}")
    assert club.act(job, "undo").state == "undone"
    assert_in_step(club.ladder)
    assert (ledgers(), club.ladder.members.count()) == (before, 2)
    assert club.bring(FILE).added == 4


@pytest.mark.parametrize("killed", [False, True])
def test_an_import_that_stops_half_way_never_counts_and_is_erased(club, monkeypatch, killed):
    job, step = club.upload(FILE), Run.step

    def failing_step(run):
        if club.ladder.results.count() == 2 and (killed or not club.log[-1].startswith("Added")):
            assert not run_due()
            club.post("members/add", name="Latecomer")
            raise MemoryError
        return step(run)

    with monkeypatch.context() as patch:
        patch.setattr(writing, "ENTRIES_PER_STEP", 1)
        patch.setattr(Run, "step", failing_step)
        with pytest.raises(MemoryError):
            club.act(job, "confirm")
    assert (club.games, club.ladder.results.count()) == ({}, 2 if killed else 0)
    work()
    job.refresh_from_db()
    assert "interrupted" in str(job.problem)
    assert (club.ladder.results.count(), club.ladder.members.get().name) == (0, "Latecomer")
    club.act(job, "confirm")
    assert club.games == GAMES
    assert_in_step(club.ladder)

"""However a match reaches a ladder, it counts once."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from clubs.imports import drafts
from ratings.models import Ladder
from tests.clubs.club import said, work
from tests.ratings.sheets.test_files_as_clubs_keep_them import ORDINARY, READ

DUELS = "date,winner,loser\n"
SHEET = f"{DUELS}2026-01-13,Ann,Bo\n2026-01-13,Cy,Di\n2026-01-20,Ann,Bo\n"


def season(rows, header="Date,Winner,Loser,Target"):
    return "\n".join(
        [header, *(f"2026-01-{1 + n // 6:02},P{n % 7},Q{n % 5},{3 + n % 3 * 2}" for n in range(rows))]
    )


def page(club, job):
    return club.get(f"import/{job.pk}").text


@pytest.fixture
def run(club, tmp_path):
    def run(text, *options):
        (tmp_path / "club.csv").write_bytes(text.encode() if isinstance(text, str) else text)
        printed = StringIO()
        call_command("import", club.ladder.slug, tmp_path / "club.csv", *options, stdout=printed)
        return printed.getvalue()

    return run


def test_the_ladder_remembers_how_its_columns_were_matched(club, run):
    job = club.upload(season(141))
    assert "“Target” is unread" in page(club, job)
    club.act(job, "read", column0="date", column1="winner", column2="loser", column3="length")
    assert club.act(job, "confirm").added == 141
    club.bring(f"{DUELS}2026-03-01,Ann,Bo".replace("winner,loser", "player1,player2,winner") + ",Bo")
    assert "Import 10 results" in page(club, club.upload(season(151)))
    assert "Imported 10 results" in run(season(151, "DATE,Winner,Loser,target,Notes"))
    assert set(club.ladder.results.filter(at__month=1).values_list("length", flat=True)) == {3, 5, 7}


def test_a_column_that_was_left_unread_stays_so(club, run):
    header = "Date,Winner,Loser,Length"
    run(season(4, header), "--column=length=")
    assert [row["length"] for row in club.upload(season(5, header)).preview["sample"]] == [1]


def test_an_undone_matching_is_forgotten(club, run):
    run(SHEET, "--column=winner=loser", "--column=loser=winner")
    club.act(club.ladder.imports.get(), "undo")
    assert club.upload(SHEET).preview["sample"][0]["summary"] == "Ann beat Bo"


def test_answers_are_used_again_only_where_a_file_needs_them(club, run):
    text = "01/02/2026,Şükrü,Salt + Vinegar\n"
    options = "--encoding=cp1254", "--date-order=day-first", "--team-separator=none"
    run(text.encode("cp1254"), *options, "--column=winner=2", "--column=loser=3")
    assert club.games == {"Şükrü": 1, "Salt + Vinegar": 1}
    for saved in text.encode("cp1254"), text.encode(), "2026-02-01,Şükrü,Salt + Vinegar":
        preview = club.upload(saved).preview
        assert (preview["new"], preview["repeats"]) == (0, 1)


def test_results_that_were_entered_by_hand_are_asked_about(club):
    club.join("Ann", "Bo", "Cy", "Di")
    club.enter("Ann", "Bo", day="2026-01-13", length=5)
    club.enter("Cy", "Di", day="2026-01-13", length=5)
    job = club.upload(SHEET)
    assert "On the ladder: Cy beat Di, length 5" in page(club, job)
    assert "Import 1 result<" in page(club, job)
    assert "Import 2 results" in page(club, club.act(job, "answer", add_row=3))
    assert club.act(job, "confirm", add_row=3).added == 2
    assert "may have them already: row 2." in page(club, job)


def test_unattended_an_edited_row_is_skipped_and_named(club, run):
    run(SHEET)
    edited = SHEET.replace("Cy,Di", "Di,Cy") + "2026-01-20,Bo,Ann\n"
    printed = run(edited, "--yes")
    assert "Row 3, 2026-01-13: Di beat Cy, length 1. The ladder has: Cy beat Di" in printed
    assert club.games == {"Ann": 3, "Bo": 3, "Cy": 1, "Di": 1}
    assert "Imported 1 result" in run(edited, "--add-row=3")


@pytest.mark.parametrize(("answer", "results"), [("y", 4), ("n", 3)])
def test_at_a_terminal_an_edited_row_is_asked_about(club, run, monkeypatch, answer, results):
    run(SHEET)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: answer if "another match" in question else "y")
    run(SHEET.replace("Cy,Di", "Di,Cy"))
    assert club.ladder.results.count() == results


def test_the_button_counts_with_the_ticked_lookalikes(club):
    club.bring(f"{DUELS}2026-01-13,José,Bo\n")
    job = club.upload(f"{DUELS}2026-01-13,Jose,Bo\n2026-01-20,Jose,Bo\n")
    assert "Import 2 results" in page(club, club.act(job, "answer", add_row=2))
    club.post(f"import/{job.pk}/answer", same=0)
    assert "Counting" in page(club, job)
    work()
    assert "Import 1 result<" in page(club, job)
    assert "may be on the ladder" not in page(club, job)
    assert "1 row may be on the ladder" in page(club, club.act(job, "answer"))
    club.post(f"import/{job.pk}/answer", same=0)
    assert club.act(job, "confirm", same=0).added == 1


def test_a_day_is_the_clubs_own_whenever_it_got_its_zone(club):
    timed = f"{DUELS}2026-01-13T20:00Z,Ann,Bo\n"
    club.bring(timed)
    Ladder.objects.filter(pk=club.ladder.pk).update(zone="Pacific/Auckland")
    club.enter("Bo", "Ann", day="2026-01-21")
    assert club.bring(timed + "2026-01-20T20:00Z,Bo,Ann\n").added == 0
    assert club.upload(f"{DUELS}2026-01-14,Ann,Bo").preview["doubts"] == 1


def test_a_file_with_no_dates_is_given_one_and_may_grow(club, run):
    text = "winner,loser\nAnn,Bo\nBo,Cy\n"
    with pytest.raises(CommandError, match=r"no dates.*--date"):
        run(text)
    job = club.upload(text)
    assert "On which day" in str(job.problem)
    assert club.act(club.act(job, "read", day="2026-01-13"), "confirm").added == 2
    assert "Imported 1 result" in run(text + "Ann,Bo\n", "--date=2026-01-20")
    assert "Imported 2 results" in run("winner,loser\nBo,Cy\nAnn,Bo\n", "--date=2026-01-27")


def test_bad_rows_are_left_out_only_with_a_tick(club):
    job = club.upload(SHEET + "2026-01-20,Ed,Ed\n2026-01-20,Flo,***\n2199-01-20,Gil,Bo\n")
    assert [f"Row {row}," in str(job.problem) for row in (4, 5, 6, 7)] == [False, True, True, True]
    assert "tick the box" in said(club.post(f"import/{job.pk}/confirm"))
    assert club.act(job, "confirm", skip_bad_rows="on").added == 3
    assert club.ladder.members.count() == 4
    assert "Left out as bad: rows 5, 6, 7." in page(club, job)


def test_an_encoding_is_chosen_by_its_names(club):
    job = club.upload((ORDINARY / "turkish.csv").read_bytes())
    assert 'value="cp1254" required><span><bdi>Şükrü, Ayşe, Doğan' in page(club, job)
    club.act(club.act(job, "read", encoding="cp1254"), "confirm")
    assert club.games == {"Şükrü": 2, "Ayşe": 2, "Doğan": 2}


@pytest.mark.parametrize("name", [name for name, (_, results, *_) in READ.items() if results])
def test_an_ordinary_file_is_imported_once(club, name):
    options, results, *_ = READ[name]
    data, form = (ORDINARY / name).read_bytes(), dict(options)
    job = club.upload(data)
    for role, headers in form.pop("columns", {}).items():
        form |= {f"column{job.preview['headers'].index(header)}": role for header in list(headers)}
    if form.keys() - {"skip_bad_rows"}:
        read = job.preview.get("columns", {})
        shown = {f"column{job.preview['headers'].index(h)}": role for role in read for h in read[role]}
        club.act(job, "read", **shown | form)
    assert club.act(job, "confirm", skip_bad_rows="on").added == results.count(">")
    assert club.upload(data).preview.get("new", 0) == 0


def test_an_upload_is_read_no_further_than_the_quota(club, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_ENTRIES", 1000)
    job = club.upload(season(168) + "\n2026-01-13,a,b,1" * 1000 + '\n"never closed')
    assert (
        str(job.problem)
        == "The file has more than 500 rows, the limit. Split it, or ask the host to import it."
    )

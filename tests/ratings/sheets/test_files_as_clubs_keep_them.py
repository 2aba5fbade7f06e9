"""Each file in ordinary/ stands for a kind of file, and is followed here by others of its kind."""

import io
import tracemalloc
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import openpyxl
import pytest

from ratings.sheets import BadRows, DateOrderError, EncodingError, HeaderError, SheetError, read_results
from tests.ratings.sheets.test_reading import DUELS, SCORES, TABLES, read, workbook

ORDINARY = Path(__file__).with_name("ordinary")
NAMED = "date,player1,player2,winner\n"
BOTH = "date,player1,player2,score1,score2,winner\n"


def told(sheet):
    """As "Ann+Bo>Cy, Di=Ed", with any length but 1 in brackets."""

    def one(result):
        sides = sorted(result.sides, key=lambda side: side.place)
        joiner = "=" if sides[0].place == sides[1].place else ">"
        length = f"({result.length})" * (result.length != 1)
        return joiner.join("+".join(side.players) for side in sides) + length

    return ", ".join(map(one, sheet))


def days(sheet):
    return " ".join(f"{result.when:%m-%d}" for result in sheet)


def notes(sheet):
    return " ".join(note.text for note in sheet.remarks)


def on_one_day(header, *rows):
    return header + "".join(f"2026-01-13,{row}\n" for row in rows)


READ = {
    "bye-is-a-player.csv": ({}, "Bo>Cy(7)", "01-13", "2 rows with a bye"),
    "japanese.csv": ({}, "山田>佐藤, 鈴木>山田, 佐藤>高橋", "01-13 01-20 01-27", "cp932"),
    "length-header-ignored.csv": ({}, "Ann>Bo(11), Bo>Cy", "01-13 01-20", ""),
    "length-with-unit.csv": ({}, "Ann>Bo(7), Bo>Cy(5), Cy>Ann", "01-13 01-20 01-27", "no length in row 4"),
    "markdown-table.md": ({}, "Ann>Bo(5), Bo>Cy(7)", "01-13 01-20", ""),
    "merged-dates.xlsx": ({}, "Ann>Bo, Cy>Bo, Ann>Cy", "01-13 01-13 01-13", ""),
    "newest-first.csv": ({}, "Cy>Bo, Ann>Bo, Bo>Ann", "01-13 01-20 01-20", "bottom up"),
    "no-dates.csv": ({"day": "2026-01-13"}, "Ann>Bo, Cy>Bo", "01-13 01-13", "row order, with no idle time"),
    "no-header.csv": (
        {"columns": {"date": "1", "winner": "2", "loser": "3", "length": "4"}},
        "Ann>Bo(7), Bo>Cy(5)",
        "01-13 01-20",
        "",
    ),
    "one-bad-row-at-a-time.csv": ({"skip_bad_rows": True}, "Ann>Bo(5), Bo>Cy(5)", "01-13 01-20", ""),
    "pair-with-ampersand.csv": ({}, "Ann+Bo>Cy+Di, Bo+Ann>Cy+Di, Ann>Cy", "01-13 01-20 01-27", "as teams"),
    "plus-in-team-name.csv": ({"team_separator": "none"}, "3+2>Owls, Salt + Vinegar>Owls", "01-13 01-13", ""),
    "serial-dates-1904.xlsx": ({}, "Ann>Bo", "01-13", ""),
    "singles-in-doubles-log.csv": (
        {"columns": {"winner": ["w1", "w2"], "loser": ["l1", "l2"]}},
        "Ann+Bo>Cy+Di, Ann>Cy",
        "01-13 01-13",
        "",
    ),
    "turkish.csv": ({"encoding": "cp1254"}, "Şükrü>Ayşe, Doğan>Şükrü, Ayşe>Doğan", "01-13 01-20 01-27", ""),
    "two-players-and-winner.csv": ({}, "Ann>Bo(7), Cy>Bo(5)", "01-13 01-20", ""),
    "unrecognised-headers.csv": ({}, "Owls>Larks", "01-14", ""),
    "walkover-and-total.csv": ({}, "Bo>Cy", "01-20", "walkover: row 2. Skipped 1 row with no outcome"),
    "weekday-before-date.csv": ({}, "Ann>Bo, Bo>Cy, Cy>Ann", "01-27 02-03 02-10", ""),
    "winner-column-ignored.csv": ({"skip_bad_rows": True}, "", "", "1 row with a walkover"),
    "year-typo.csv": ({"skip_bad_rows": True}, "Ann>Bo, Bo>Cy", "01-13 01-20", ""),
}


@pytest.mark.parametrize("name", sorted(path.name for path in ORDINARY.iterdir()))
def test_an_ordinary_file(name):
    options, results, dates, note = READ[name]
    sheet = read_results(ORDINARY / name, **options)
    assert (told(sheet), days(sheet)) == (results, dates)
    assert all(result.when.year == 2026 for result in sheet)
    assert note in notes(sheet) if note else not sheet.remarks


@pytest.mark.parametrize(
    ("name", "refusal", "said"),
    [
        ("turkish.csv", EncodingError, "right.\n +cp1254 +Şükrü, Ayşe, Doğan"),
        ("no-header.csv", HeaderError, "No header .* 2 “Ann”"),
        ("one-bad-row-at-a-time.csv", BadRows, "^Row 3, .*\nRow 5, .*twice.$"),
        ("winner-column-ignored.csv", BadRows, "^Row 3, .*“Bo”, contradicts the scores.$"),
        ("year-typo.csv", BadRows, "^Row 4, .*2062-01-27 is in the future.$"),
    ],
)
def test_an_ordinary_file_that_needs_an_answer(name, refusal, said):
    with pytest.raises(refusal, match=said):
        read_results(ORDINARY / name)


@pytest.mark.parametrize(
    ("spelling", "hour"),
    [
        ("Tuesday, {}", 0),
        ("{} (Tue)", 0),
        ("Di. {}", 0),
        ("mar {}", 0),
        ("вт {}", 0),
        ("{} 7pm", 19),
        ("Tue {} at 7.30 p.m.", 19),
        ("{} 19h30", 19),
        ("{} 19.30 Uhr", 19),
        ("7 PM {}", 19),
        ("Tue {} 19:30", 19),
    ],
)
@pytest.mark.parametrize("figures", ["%d/%m/%Y", "%m/%d/%y", "%d.%m.%y", "%Y-%m-%d"])
def test_words_around_a_date_never_change_its_order(spelling, hour, figures):
    cells = [spelling.format(day.strftime(figures)) for day in (date(2026, 1, 27), date(2026, 2, 3))]
    sheet = read(DUELS + "".join(f'"{cell}",Ann,Bo\n' for cell in cells))
    assert (days(sheet), {result.when.hour for result in sheet}) == ("01-27 02-03", {hour})


def test_a_date_with_a_weekday_is_asked_about_like_any_other():
    with pytest.raises(DateOrderError):
        read(f"{DUELS}Tue 03/02/2026,Ann,Bo")
    assert days(read(f"{DUELS}Tue 03/02/2026,Ann,Bo", date_order="day-first")) == "02-03"


@pytest.mark.parametrize("cell", ["2026-01-13T19:00-05:00", "13 Jan 2026 7pm -0500", "2026-01-14 13:00"])
def test_only_a_time_with_an_offset_moves_to_the_clubs_clock(cell):
    [result] = read(f"{DUELS}{cell},Ann,Bo", zone=ZoneInfo("Pacific/Auckland"))
    assert result.when == datetime(2026, 1, 14, 13, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "results"),
    [
        *(
            (on_one_day(f"Date,Winner,Loser,{header}\n", "Ann,Bo,7", "Bo,Cy,3"), "Ann>Bo(7), Bo>Cy(3)")
            for header in [
                "Played to",
                "Race To",
                "ML",
                "Length (pts)",
                "Length of match",
                "Points",
                "First to",
            ]
        ),
        *(
            (on_one_day("Date,Winner,Loser,Length\n", f"Ann,Bo,{cell}"), f"Ann>Bo({length})")
            for cell, length in [("7-point", 7), ("to 11", 11), ("5 pt. match", 5), ("9P", 9), ("Money", 0)]
        ),
        (on_one_day("Date,Winner,Loser,Points\n", "Ann,Bo,12", "Bo,Cy,7"), "Ann>Bo, Bo>Cy"),
        (on_one_day("When,Won by,Lost by\n", "Ann,Bo"), "Ann>Bo"),
        (on_one_day("Datum,Sieger,Verlierer\n", "Ann,Bo"), "Ann>Bo"),
        (on_one_day("Night,P1,P2,P1 Pts,P2 Pts\n", "Ann,Bo,1,3"), "Bo>Ann"),
        (on_one_day("Date (ISO),Home,Visitor,Score (home),Visitor goals\n", "Ann,Bo,1,3"), "Bo>Ann"),
        (on_one_day("day,Red team,Blue team,Red score,Blue score\n", "Ann,Bo,10,3"), "Ann>Bo"),
        (
            on_one_day("Date,Winner 1,Winner 2,Loser 1,Loser 2\n", "Ann,Bo,Cy,Di", "Ann,ann,Cy,"),
            "Ann+Bo>Cy+Di, Ann>Cy",
        ),
        (on_one_day(DUELS, "Ann + ann,Bo"), "Ann>Bo"),
        (
            on_one_day(NAMED, "Ann,Bo,BO", "Ann,Bo,draw", "Ann,Bo,1", "Ann,Bo,Player2"),
            "Bo>Ann, Ann=Bo, Ann>Bo, Bo>Ann",
        ),
        (on_one_day(NAMED, "Ann + Bo,Cy + Di,Di & Cy", "Ann + Bo,Cy + Di,Ann"), "Cy+Di>Ann+Bo, Ann+Bo>Cy+Di"),
        (on_one_day(NAMED, "D,W,W", "2,1,1"), "W>D, 1>2"),
        (on_one_day("Date,White,Black,Result\n", "Ann,Bo,0-1", "Ann,Bo,1/2-1/2"), "Bo>Ann, Ann=Bo"),
        (on_one_day("Date,Home,Away,Result\n", "Ann,Bo,A", "Ann,Bo,H", "Ann,Bo,D"), "Bo>Ann, Ann>Bo, Ann=Bo"),
        (on_one_day("Date,Team A,Team B,Winner\n", "Ann,Bo,A", "Ann,Bo,B"), "Ann>Bo, Bo>Ann"),
        (on_one_day("Date,Player 1,Player 2,Score\n", "Ann,Bo,4–7", "Ann,Bo,11:9"), "Bo>Ann, Ann>Bo"),
        (on_one_day("Date,Player 1,Player 2,Score,Winner\n", "Ann,Bo,7-4,Bo"), "Bo>Ann"),
        (
            on_one_day(BOTH, "Ann,Bo,3,3,Bo", "Ann,Bo,,,Ann", "Ann,Bo,1,2,", "Ann,Bo,0,0,draw"),
            "Bo>Ann, Ann>Bo, Bo>Ann, Ann=Bo",
        ),
        (on_one_day(SCORES, "Ann,Bo,L,W", "Ann,Bo,0,0", "Ann,Cy,2,2"), "Bo>Ann, Ann=Bo, Ann=Cy"),
        (on_one_day(DUELS, "Ann and Bo,Cy and Di", "Ann and Cy,Bo / Di"), "Ann+Bo>Cy+Di, Ann+Cy>Bo+Di"),
        (
            on_one_day(DUELS, "Brighton & Hove,Bodø/Glimt", "Texas A&M,Florida A&M"),
            "Brighton & Hove>Bodø/Glimt, Texas A&M>Florida A&M",
        ),
        (on_one_day(DUELS, '"Lee, Ann","Lee, Bo"', "Total,Byers"), "Lee, Ann>Lee, Bo, Total>Byers"),
    ],
)
def test_results_however_they_are_put(text, results):
    sheet = read(text)
    assert (told(sheet), sheet.skipped, sheet.dated) == (results, 0, True)


@pytest.mark.parametrize(
    ("rows", "options", "players"),
    [
        (["3+2,Owls"], {}, {"3+2", "Owls"}),
        (["3+2,4+5", "3,4"], {}, {"3", "2", "4", "5"}),
        (["Ann & Bo,Cy & Di"], {"known_names": ["Bo", "Cy"]}, {"Ann", "Bo", "Cy", "Di"}),
        (["Ann & Bo,Cy & Di", "Ann & Cy,Bo & Ed"], {}, {"Ann", "Bo", "Cy", "Di", "Ed"}),
        (["Ann & Bo,Cy + Di", "Ann,Cy"], {}, {"Ann", "Bo", "Cy", "Di"}),
        (["Ann & Bo,Cy", "Ann,Cy"], {"known_names": ["Ann & Bo"]}, {"Ann & Bo", "Ann", "Cy"}),
        (["Ann;Bo,Salt + Vinegar"], {"team_separator": ";"}, {"Ann", "Bo", "Salt + Vinegar"}),
    ],
)
def test_who_is_a_team(rows, options, players):
    assert set(read(on_one_day(DUELS, *rows), **options).archive.players) == players


@pytest.mark.parametrize(
    ("text", "unrated"),
    [
        (on_one_day(DUELS, "Ann,Bo", "Cy,(bye)", "-BYE-,Cy", "Cy,Bye 2"), {"bye": 3}),
        (on_one_day(SCORES, "Ann,Bo,1,0", "Cy,BYE,,", "Cy,,bye,"), {"bye": 2}),
        (on_one_day(DUELS, "Ann,Bo", "Cy,Di (w/o)", "Cy,walkover"), {"walkover": 2}),
        (on_one_day(SCORES, "Ann,Bo,1,0", "Cy,Di,w/o,", "Cy,Di,+,-", "Cy,Di,7,forfeit"), {"walkover": 3}),
        (on_one_day(SCORES, "Ann,Bo,1,0", "Cy,Di,P,P", "Cy,Di,0,0"), {"unplayed": 2}),
        (
            on_one_day(NAMED, "Ann,Bo,Ann", "Cy,Di,Cy (w/o)", "Cy,Di,", "Cy,Di,postponed"),
            {"walkover": 1, "unplayed": 2},
        ),
        (
            on_one_day("date,winner,loser,notes\n", "Ann,Bo,w/o clocks", "Cy,Di,won by forfeit"),
            {"walkover": 1},
        ),
        (on_one_day("date,winner,loser,score\n", "Ann,Bo,6-3 6-4", "Cy,Di,W/O"), {"walkover": 1}),
        (
            TABLES + "1,2026-01-13,Ann,,1\n1,2026-01-13,Bo,,2\n2,2026-01-13,Cy,,1\n2,2026-01-13,BYE,,2\n",
            {"bye": 2},
        ),
        (TABLES + "1,2026-01-13,Ann,,1\n1,2026-01-13,Bo,,2\n1,2026-01-13,Cy,,FF\n", {"walkover": 1}),
        (on_one_day(SCORES, "Ann,Bo,1,0") + ",Totals:,,1,0\nGrand total,1,1,1,0\n,,,1,0\n", {}),
        (on_one_day(DUELS, "Ann,Bo") + "\nDATE,WINNER,LOSER\n", {}),
    ],
)
def test_rows_that_are_no_results(text, unrated):
    sheet = read(text)
    counts = {reason: len(rows) for reason, rows in sheet.unrated.items()}
    assert (told(sheet), counts, len(sheet.archive.players)) == ("Ann>Bo", unrated, 2)


@pytest.mark.parametrize(
    "rows",
    [
        ["Rose & Crown,Red Lion", "Crown & Anchor,Fox & Hounds", "Hare & Hounds,Red Lion"],
        ["Rose & Crown,Crown & Anchor", "Rose & Crown,Fox & Hounds", "Fox & Hounds,Crown & Anchor"],
        ["William & Mary,Duke", "Washington & Lee,Washington"],
        ["Serbia and Montenegro,Spain", "Serbia,Italy"],
        ["Serbia and Montenegro,Spain", "Serbia,Montenegro", *(f"Land {n},Spain" for n in range(30))],
    ],
)
def test_names_that_only_look_like_pairs(rows):
    assert told(read(on_one_day(DUELS, *rows))) == ", ".join(row.replace(",", ">") for row in rows)


@pytest.mark.parametrize(
    "rows",
    [
        ["Ann & Bo,Cy & Di", "Ann & Ed,Cy & Di"],
        ["Ann & Bo,Cy", "Ann,Bo"],
        [*["Ann & Bo,Cy & Di", "Ann & Cy,Bo & Di"] * 2, "Ann & Bo,Ann & Di"],
    ],
)
def test_doubtful_pairs_are_asked_about(rows):
    text = on_one_day(DUELS, *rows)
    with pytest.raises(SheetError, match="teams, or one name each: “Ann & Bo”") as question:
        read(text)
    assert question.value.option == "team_separator"
    assert told(read(text, team_separator="&", skip_bad_rows=True)).startswith("Ann+Bo>Cy")


def test_a_bad_row_is_named_before_a_question_that_it_would_answer():
    text = on_one_day(DUELS, "Ann & Bo,Cy & Di", "Ann & Ed,Cy & Di") + "never,Bo & Cy,Di & Ed\n"
    with pytest.raises(BadRows, match=r"^Row 4"):
        read(text)


def test_pairs_with_a_row_each():
    rows = [(1, "Ann & Bo"), (1, "Cy & Di"), (2, "Ann & Cy"), (2, "Bo & Di")]
    text = TABLES + "".join(f"{game},2026-01-13,{pair},,{n}\n" for n, (game, pair) in enumerate(rows))
    assert told(read(text)) == "Ann+Bo>Cy+Di, Ann+Cy>Bo+Di"


@pytest.mark.parametrize(
    ("header", "played", "conceded"),
    [
        ("Notes", "F", "FF"),
        ("Status", "P", "Default"),
        ("Notes", "default cube rules", "won by default"),
        ("Notes", "Di won last time by default", "Walkover (Di ill)"),
        ("Notes", "not a forfeit", "Di Lee forfeited"),
        ("Walkover?", "", "yes"),
        ("Forfeit", "FALSE", "TRUE"),
        ("W/O", "0", "x"),
        ("Wo", "Berlin", "1"),
    ],
)
def test_only_plain_word_of_a_walkover_drops_a_row(header, played, conceded):
    sheet = read(on_one_day(f"Date,Winner,Loser,{header}\n", f"Ann,Bo,{played}", f"Cy,Di,{conceded}"))
    assert (told(sheet), sheet.unrated) == ("Ann>Bo", {"walkover": [3]})
    assert ("may mean a walkover: row 2" in notes(sheet)) == (" " in played)


def test_a_partner_belongs_to_the_column_before():
    text = on_one_day("Date,Winner,Partner,Loser,Partner\n", "Ann,Bo,Cy,Di", "Ann,,Cy,")
    assert told(read(text)) == told(read(text, columns=read(text).columns)) == "Ann+Bo>Cy+Di, Ann>Cy"


def test_further_players_are_asked_about():
    text = on_one_day("Date,Player 1,Player 2,Player 3,Player 4,Score 1,Score 2\n", "Ann,Bo,Cy,Di,10,4")
    with pytest.raises(HeaderError, match="“Player 3”, “Player 4” would be left out"):
        read(text)
    assert told(read(text, columns={"player1": [2, 3], "player2": [4, 5]})) == "Ann+Bo>Cy+Di"
    assert "“Player 3” is unread" in notes(read(text, columns={"player1": 2, "player2": 3}))


def test_an_unread_column_of_other_players_is_pointed_out():
    sheet = read(on_one_day("Date,Winner,Loser,With,Sent by\n", "Ann,Bo,Cy,Ann", "Cy,Di,Bo,Di"))
    assert notes(sheet) == "Column “With” is unread, though it may name players."


def test_a_footer_is_no_result_but_a_number_may_be_a_name():
    sheet = read(f"{DUELS}2026-01-13,Ann,Bo\n,Cy,Di\n,Matches played,2\n,Players,4\n")
    assert told(sheet) == "Ann>Bo, Cy>Di"
    assert "footer, with a figure for a name: rows 4, 5" in notes(sheet)
    assert told(read(f"{DUELS}2026-01-13,Ann,1860\n,Cy,Di\n,Cy,1860\n")) == "Ann>1860, Cy>Di, Cy>1860"
    assert told(read(on_one_day(DUELS, "Ann,Bo", "Cy,1860"))) == "Ann>Bo, Cy>1860"


@pytest.mark.parametrize("ditto", ["", "''"])
def test_a_date_that_is_written_once_a_night(ditto):
    sheet = read(f"{DUELS}2026-01-13,Ann,BYE\n{ditto},Bo,Cy\n2026-01-20,Cy,Di\n{ditto},Di,Ann\n")
    assert days(sheet) == "01-13 01-20 01-20"
    assert "from the row above in rows 3, 5" in notes(sheet)


def test_merged_cells_anywhere_on_a_sheet():
    book, file = openpyxl.Workbook(), io.BytesIO()
    rows = [[], ["Table", "Date", "Player", "Team", "Place"], [1, date(2026, 1, 13), "Ann", "x", 1]]
    for row in *rows, [None, None, "Bo"], [None, None, "Cy", None, 2]:
        book.active.append([None, None, *row])
    for cells in "C3:C5", "D3:D5", "F3:F4", "G3:G4", "A1:A9":
        book.active.merge_cells(cells)
    book.save(file)
    assert told(read(file.getvalue())) == "Ann+Bo>Cy"


def test_a_summary_sheet_does_not_hide_the_results():
    book = workbook(Finals=[["Winner", "Loser"], ["Cy", "Di"]], All=[DUELS.split(","), [46035, "Ann", "Bo"]])
    assert told(read(book)) == "Ann>Bo"


PAGE = r"""# Club

| Name | Rating |
|--|--|
| Ann | 1600 |

## January: wins | losses

| Date | Winner | Loser |
|:--|:-:|--:|
| 2026-01-13 | **Ann** | [bo_b_](https://b.example) |

| 2026-01-20 | C\|y | Ann

## February

Date | Winner | Loser
--- | --- | ---
2026-02-03 | Di | Ann
"""


def test_a_markdown_page():
    page = "Prose.\n" * 60 + PAGE
    assert told(read(page)) == "Ann>bo_b_, C|y>Ann, Di>Ann"
    with pytest.raises(BadRows) as refusal:
        read(page + "never | Di | Ann\n")
    assert refusal.value.row == page.count("\n") + 1


@pytest.mark.parametrize(
    ("order", "rated"),
    [
        ("3a 3b 2c 1d 1e", "edcba"),
        ("5a 5b 4c 2d 3e 1f", "fdecba"),
        ("1a 1b 3c 2d", "abdc"),
        ("1a 1b", "ab"),
        ("2a 2b 2c 1d", "dabc"),
    ],
)
def test_which_way_a_file_runs(order, rated):
    sheet = read(DUELS + "".join(f"2026-01-0{day},{name},Zed\n" for day, name in order.split()))
    assert "".join(result.sides[0].players[0] for result in sheet) == rated


def test_a_year_that_is_too_early_is_pointed_out():
    sheet = read(f"{DUELS}2025-12-30,Ann,Bo\n2025-01-06,Ann,Bo\n2026-01-13,Ann,Bo\n")
    assert "Check the year in row 3" in notes(sheet)


def test_a_simulated_history_may_run_on_past_today():
    weeks = [datetime.now(UTC).date() + timedelta(weeks=week) for week in range(-1, 99)]
    assert len(read(DUELS + "".join(f"{day},Ann,Bo\n" for day in weeks))) == 100


@pytest.mark.parametrize("top", ["", "Club night\n", "When,Champion,Beaten\n"])
@pytest.mark.parametrize("day", ["2026-01-13", "13/01/2026"])
def test_columns_by_number(top, day):
    sheet = read(f"{top}{day},Ann,Bo\n{day},White,Cy\n", columns={"winner": 2, "loser": 3})
    assert (told(sheet), days(sheet)) == ("Ann>Bo, White>Cy", "01-13 01-13")


def test_advice_is_for_the_nearest_layout():
    with pytest.raises(HeaderError, match="nearest layout is two scores") as refusal:
        read(on_one_day("date,team1,team2,for,against\n", "Owls,Larks,3,1"))
    assert refusal.value.missing == ["score1", "score2"]


def test_bad_rows_of_every_kind_are_named_at_once():
    rows = (
        "Ann,Bo,1,0,",
        "Cy,Cy,1,0,",
        "Ann,Bo,x1,0,",
        ",Bo,1,0,",
        "Ann,Bo,1,0,Di",
        "Lee, Ann,Bo,1,0,Bo",
        "Bo,Di,1,0,",
    )
    text = on_one_day(BOTH, *rows) + "never,Ed,Bo,1,0,\n2026-01-13,Ed,Bo,1,0,\n,Ed,Bo,1,0,\n"
    with pytest.raises(BadRows) as refusal:
        read(text)
    sheet = read(text, skip_bad_rows=True)
    assert [fault.row for fault in refusal.value.faults] == [3, 4, 5, 6, 7, 9, 11]
    assert (sheet.faults, told(sheet)) == (refusal.value.faults, "Ann>Bo, Bo>Di, Ed>Bo")
    assert set(sheet.archive.players) == {"Ann", "Bo", "Di", "Ed"}


def test_a_winner_with_fewer_points_is_named_unless_that_is_the_rule():
    header = "date,winner,loser,winner_points,loser_points\n"
    with pytest.raises(BadRows, match=r"^Row 3, .*contradicts"):
        read(on_one_day(header, "Ann,Bo,7,2", "Ann,Bo,2,7"))
    assert len(read(on_one_day(header, "Ann,Bo,71,72", "Ann,Bo,68,75"))) == 2


def test_a_table_is_left_out_whole_or_not_at_all():
    text = TABLES + "".join(f"{n // 3},2026-01-13,{name},,{n}\n" for n, name in enumerate("ABCDEF"))
    assert told(read(text.replace("B", "#REF!"), skip_bad_rows=True)) == "D>E>F"
    with pytest.raises(BadRows, match="Row 3"):
        read(text.replace("2026-01-13,B", "never,B"), skip_bad_rows=True)


@pytest.mark.parametrize("row", ["2026-01-13,a{0},b{0}\n", "2026-01-13,a,b\n"])
def test_too_many_rows_are_refused_before_they_are_held(row):
    data = (DUELS + "".join(map(row.format, range(600_000)))).encode()
    tracemalloc.start()
    try:
        with pytest.raises(SheetError, match="more than 5,000 rows"):
            read(data, max_entries=10_000)
        assert tracemalloc.get_traced_memory()[1] < 3 * len(data)
    finally:
        tracemalloc.stop()


def test_teams_count_towards_the_limit():
    with pytest.raises(SheetError, match="names players more than 10 times"):
        read(on_one_day(DUELS, "A + B + C,D + E + F", "A + B + C,D + E + F"), max_entries=10)


def test_empty_rows_do_not_count_towards_the_limit():
    assert len(read(on_one_day(DUELS, "Ann,Bo") + ",,\n" * 1000, max_entries=10)) == 1

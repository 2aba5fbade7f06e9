import io
from datetime import UTC, date, datetime

import openpyxl
import pytest

from ratings.sheets import DateOrderError, EncodingError, HeaderError, SheetError, bulk, read_results

CLEAN = "date,winner,loser,length\n2024-01-31,Renée,Bo,7\n2024-02-01,Bo + Cy,Renée,3\n2024-02-01,Renée,Cy,0\n"
RESULTS = [
    ("2024-01-31", 7, [(["Renée"], 1), (["Bo"], 2)]),
    ("2024-02-01", 3, [(["Bo", "Cy"], 1), (["Renée"], 2)]),
    ("2024-02-01", 0, [(["Renée"], 1), (["Cy"], 2)]),
]
DUELS = "date,winner,loser\n"
SCORES = "date,player1,player2,score1,score2\n"
TABLES = "result,date,player,team,place\n"


def read(text, **options):
    return read_results(text.encode() if isinstance(text, str) else text, **options)


def results(text, **options):
    return [
        (str(r.when.date()), r.length, [(side.players, side.place) for side in r.sides])
        for r in read(text, **options)
    ]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


SAVED = {
    "clean": CLEAN,
    **{repr(mark): CLEAN.replace(",", mark) for mark in (";", "\t", "|", " , ")},
    **{repr(end): CLEAN.replace("\n", end) for end in ("\r\n", "\r", ",\n", "\n\n", "\n,,,\n", "\n  \n")},
    **{code: CLEAN.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    "title": "Club night; results, 2024\n\n" + CLEAN,
    "quoted title": '"Friday" club\n' + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "header case": CLEAN.replace("date,winner,loser,length", "DATE, Winner ,Loser,Match Length"),
    "name case": CLEAN.replace(",Renée,3", ",  RENE\u0301E\u00a0,3"),
    "invisible marks": CLEAN.replace(",Bo,", ",\u200eBo\u200b,"),
    "joiners": CLEAN.replace(",Bo,", ",B\u200do\ufe0f,"),
    "tight team": CLEAN.replace(" + ", "+"),
    "decimal lengths": CLEAN.replace(",7", ",7.0").replace(",3", ',"3"'),
    "newest first": "".join(CLEAN.splitlines(keepends=True)[row] for row in (0, 3, 2, 1)),
    "two scores": "Date,Home Team,Away Team,Home Score,Away Score,length,city\n"
    "2024-01-31,Renée,Bo,7,2,7,Oslo\n2024-02-01,Bo + Cy,Renée,3,0,3\n2024-02-01,Renée,Cy,10,9,0,\n",
    "a row per player": "result,date,player,team,score,length\nz,2024-01-31,Renée,,7,7\n"
    "b,2024-02-01,Bo,x,3,3\nz,2024-02-01,Renée,,1,0\nz,2024-01-31,Bo,,-1,\nB,2024-02-01,Renée,,0,3\n"
    "b,2024-02-01,Cy,X,3,3\nz,2024-02-01,Cy,,0,0\n",
    "workbook": workbook(
        Notes=[["Ask Bo"]],
        Results=[
            [],
            [None, "Club night"],
            [None, "Date", "Winner", "Loser", "Length"],
            [None, date(2024, 1, 31), "Renée", "Bo", 7],
            [],
            [None, 45323, "Bo + Cy", "Renée", "3"],
            [None, "1 Feb 2024", "Renée", "Cy", 0],
        ],
    ),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them_read_like_the_clean_one(text):
    assert results(text) == RESULTS
    assert read(text).skipped == 0


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Iñaki,François", "cp1252"),
        ("O’Neil,João", "cp1252"),
        ("Hélène,Núñez", "cp1252"),
        ("Dvořák,Šťastný", "cp1250"),
        ("Иван,Пётр", "cp1251"),
        ("Şükrü,Doğan", "cp1254"),
        ("Łukasz,Paweł", "cp1250"),
        ("Γιώργος,Νίκος", "cp1253"),
        ("山田,佐藤", "cp932"),
        ("王伟,李娜", "gbk"),
        ("김민수,이영희", "cp949"),
        ("Renée,Jürgen", "mac-roman"),
    ],
)
@pytest.mark.parametrize("plain_rows", [1, 20_000])
def test_a_code_page_is_read_rightly_or_offered_with_its_names(names, encoding, plain_rows):
    text = DUELS + "2024-01-31,Ann,Bo\n" * plain_rows + f"2024-01-31,{names}\n"
    try:
        sheet = read(text.encode(encoding))
    except EncodingError as question:
        [offered] = [name for name, sample in question.samples.items() if sample == names.replace(",", ", ")]
        sheet = read(text.encode(encoding), encoding=offered)
    assert set(sheet.archive.players) == {"Ann", "Bo", *names.split(",")}


@pytest.mark.parametrize(("names", "encoding"), [("田中,Иван", "utf-8"), ("François,Jürgen", "cp1252")])
@pytest.mark.parametrize("plain_rows", [1, 20_000])
def test_nothing_is_asked_where_the_names_are_not_in_doubt(names, encoding, plain_rows):
    text = DUELS + "2024-01-31,Ann,Bo\n" * plain_rows + f"2024-01-31,{names}\n"
    assert set(read(text.encode(encoding)).archive.players) == {"Ann", "Bo", *names.split(",")}


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Hélène,François", "cp1252"),
        ("Søren,Åse", "cp1252"),
        ("Łukasz,Paweł", "cp1250"),
        ("Иван,Пётр", "cp1251"),
        ("Jürgen,Jörg", "cp850"),
    ],
)
def test_a_small_file_in_a_code_page_is_read_unasked(names, encoding):
    text = DUELS + f"2026-01-13,{names}\n" * 3
    assert set(read(text.encode(encoding)).archive.players) == {*names.split(",")}


@pytest.mark.parametrize(("names", "encoding"), [("Muñoz,José", "cp1252"), ("José,Zoë", "mac-roman")])
def test_the_likeliest_reading_is_offered_first(names, encoding):
    with pytest.raises(EncodingError) as question:
        read((DUELS + f"2026-01-13,{names}\n" * 3).encode(encoding))
    assert next(iter(question.value.samples)) == encoding


@pytest.mark.parametrize("shift", range(3))
def test_utf8_is_detected_wherever_the_sample_ends(shift):
    rows = "".join(f"2024-01-31,{'田' * 90}{n},{'中' * 90}{n}\n" for n in range(400))
    assert "Zoë" in read(f"{DUELS}2024-01-31,Zoë,Bo{' ' * shift}\n{rows}").archive.players


def test_an_encoding_can_be_named():
    sheet = read(f"{DUELS}2024-01-31,田中,佐藤\n".encode("cp932"), encoding="cp932")
    assert sheet.archive.players == ["田中", "佐藤"]


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y%m%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y", "%d %b %Y", "%d-%b-%y",
        "%A, %B %d, %Y", "%Y年%m月%d日", "%d/%m/%Y %H:%M", "%m/%d/%Y %I:%M %p", "%Y-%m-%dT%H:%M:%SZ",
        "%a %b %d %H:%M:%S %Y", "%d. %m. %Y",
    ],
)  # fmt: skip
def test_date_spellings(spelling):
    days = [date(1998, 1, 2), date(2024, 1, 31)]
    text = DUELS + "".join(f'"{day.strftime(spelling)}",Ann,Bo\n' for day in days)
    assert [result.when.date() for result in read(text)] == days


def test_results_are_ordered_by_their_time_in_utc():
    times = "2024-01-31T23:30:00-02:00", "1 Feb 2024 1:00 am", "31/01/2024 23:00 GMT+0100", "45322.5"
    sheet = read(DUELS + "".join(f"{time},Ann,Bo\n" for time in times))
    assert [(result.row, f"{result.when:%d %H:%M}") for result in sheet] == [
        (5, "31 12:00"),
        (4, "31 22:00"),
        (3, "01 01:00"),
        (2, "01 01:30"),
    ]


@pytest.mark.parametrize(
    ("text", "order", "day"),
    [
        ("01/02/2024", "day-first", "2024-02-01"),
        ("01/02/2024", "month-first", "2024-01-02"),
        ("24-01-31", "year-first", "2024-01-31"),
    ],
)
def test_an_ambiguous_date_needs_its_order(text, order, day):
    with pytest.raises(DateOrderError, match=f"Row 2, column “date”: “{text}” could be .*{order}"):
        read(f"{DUELS}{text},Ann,Bo\n")
    assert results(f"{DUELS}{text},Ann,Bo\n", date_order=order)[0][0] == day


def test_other_headers_can_be_mapped_and_several_make_a_team():
    text = "Foosball\nWhen,WO,WD,LO,LD,length\n2024-01-31,Ann,Bo,Cy,,1:35\n"
    with pytest.raises(HeaderError) as refusal:
        read(text)
    assert refusal.value.headers == ["When", "WO", "WD", "LO", "LD", "length"]
    columns = {"date": "when", "winner": ["WO", "WD"], "loser": ["LO", "LD"], "length": ""}
    assert results(text, columns=columns) == [("2024-01-31", 1, [(["Ann", "Bo"], 1), (["Cy"], 2)])]


@pytest.mark.parametrize(
    ("row", "points", "places"),
    [
        ("2;2", [2, 2], [1, 1]),
        ("0,5;1,5", [0.5, 1.5], [2, 1]),
        ("1½;½", [1.5, 0.5], [1, 2]),
        ("−3;1.200,5", [-3, 1200.5], [2, 1]),
        ('"25,000",900', [25_000, 900], [1, 2]),
    ],
)
def test_scores(row, points, places):
    mark = ";" if ";" in row else ","
    [result] = read(f"{SCORES}2024-01-31,Ann,Bo,".replace(",", mark) + row)
    assert (result.points, [side.place for side in result.sides]) == (points, places)
    assert result.when == datetime(2024, 1, 31, tzinfo=UTC)


def test_places_may_be_ordinals_and_tie():
    rows = [
        f"1,2024-01-31,{name},,{place}\n"
        for name, place in zip("ABCD", ["4th", "=2", "1st", "2."], strict=True)
    ]
    assert results(TABLES + "".join(rows))[0][2] == [(["A"], 4), (["B"], 2), (["C"], 1), (["D"], 2)]


def test_a_dash_for_no_partner_is_not_a_player():
    sheet = read(
        "date,winner,LO,LD\n2024-01-31,Nan,Bo,-\n2024-01-31,Nan,Bo,NA", columns={"loser": ["LO", "LD"]}
    )
    assert sheet.archive.players == ["Nan", "Bo"]


def test_a_script_keeps_the_joiners_that_it_spells_with():
    name = "علی\u200cرضا"
    assert read(f"{DUELS}2024-01-31,{name},Bo\n").archive.players == [name, "Bo"]


def test_a_result_is_one_however_wide_its_digits():
    assert len(read(f"{TABLES}１,2024-01-31,Ann,,1\n1,2024-01-31,Bo,,2\n")) == 1


def test_a_plus_can_belong_to_a_name():
    assert read(f"{DUELS}2024-01-31,C++ + Jo,Disney+\n").archive.players == ["C++", "Jo", "Disney+"]


@pytest.mark.parametrize(
    "text",
    [
        f"{DUELS}2024-01-31,Ann,Bo\n2024-02-01,,\n\nsoon,TBD,TBD\n",
        f"{SCORES}2024-01-31,Ann,Bo,1,0\n2024-02-01,Ann,Cy,NA,NA\n2024-02-02,Ann,Cy,,\n",
        f"{TABLES}1,2024-01-31,Ann,,1\n1,2024-01-31,Bo,,2\n2,2024-02-01,Ann,,\n2,2024-02-01,Cy,,\n",
    ],
)
def test_rows_with_no_outcome_are_skipped_and_counted(text):
    sheet = read(text)
    assert (len(sheet), sheet.skipped, sheet.archive.players) == (1, 2, ["Ann", "Bo"])


@pytest.mark.parametrize(
    ("text", "row", "column", "problem"),
    [
        (f"Title\n{DUELS}\n2024-02-30,Ann,Bo", 4, "date", "not a date"),
        (f"{DUELS}2024-13-01,Ann,Bo", 2, "date", "not a date"),
        (f"{DUELS}March 2024,Ann,Bo", 2, "date", "day, month and year"),
        (f"{DUELS}0224-01-31,Ann,Bo", 2, "date", "years"),
        (f"{DUELS},Ann,Bo", 2, "date", "An empty cell"),
        (f"{DUELS}31/01/2024,Ann,Bo\n30/01/2024,Ann,Bo\n01/31/2024,Ann,Bo", 4, "date", "day-first"),
        (f"{DUELS}2024-01-31,Ann,", 2, "loser", "name is missing"),
        (f"{DUELS}2024-01-31,Ann +,Bo", 2, "winner", "lacks a name"),
        (f"{DUELS}2024-01-31,Ann,ann", 2, "loser", "twice"),
        (f"{DUELS}2024-01-31,Ann,#REF!", 2, "loser", "not a name"),
        (f"{CLEAN}2024-02-01,Ann,\x1b[2JBo", 5, "loser", "not a name"),
        (f"{DUELS}2024-01-31,Ann,{'o' * 101}", 2, "loser", "too long"),
        (f"{DUELS}2024-01-31,Lee, Ann,Bo", 2, "", "more cells than headers"),
        (f'{DUELS}2024-01-31,Ann,Bo\n2024-01-31,Ann,"Bo\n2024-01-31,Ann,Bo', 3, "", "quotation mark"),
        (
            workbook(Club=[["date", "winner", "loser"], [45000, "#N/A", "Bo"]]),
            2,
            "winner",
            "#N/A.* not a name",
        ),
        (CLEAN.replace(",3", ",2.5"), 3, "length", "whole number"),
        (f"{SCORES}2024-01-31,Ann,Bo,3,", 2, "score2", "the other has none"),
        (f"{SCORES}2024-01-31,Ann,Bo,inf,1", 2, "score1", "not a number"),
        (f"{SCORES}2024-01-31,Ann,Bo,25.000,900".replace(",", ";"), 2, "score1", "decimal or thousands"),
        (f"{TABLES}1,2024-01-31,Ann,,1", 2, "result", "2 to 16 sides"),
        (f"{TABLES}1,2024-01-31,Ann,,1\n1,2024-01-31,Bo,,2\n1,2024-01-31,Cy,,", 4, "place", "others"),
        (f"{TABLES}1,2024-01-31,Ann,A,1\n1,2024-01-31,Bo,A,2\n1,2024-01-31,Cy,B,3", 3, "place", "Teammates"),
        (
            workbook(Club=[[], ["date", "winner", "loser"], [], ["never", "Ann", "Bo"]]),
            4,
            "date",
            "not a date",
        ),
    ],
    ids=lambda value: str(value)[-20:] if isinstance(value, str) else "",
)
def test_a_bad_row_is_named(text, row, column, problem):
    with pytest.raises(SheetError, match=problem) as refusal:
        read(text)
    assert (refusal.value.row, refusal.value.column) == (row, column)


@pytest.mark.parametrize(
    ("text", "options", "problem"),
    [
        ("", {}, "empty"),
        (bytes(range(256)) * 4, {}, "not a CSV"),
        (b"PK\x03\x04 cut short", {}, "can't be read"),
        (b"\xd0\xcf\x11\xe0", {}, "old or password"),
        ("date,winner\n", {}, "No column for loser"),
        ("date,winner,loser,Winner\n", {}, "More than one"),
        (CLEAN, {"columns": {"winner": "Champion"}}, "no column “Champion”"),
        (CLEAN, {"columns": {"champion": "winner"}}, "not a column's role"),
        (CLEAN, {"encoding": "ascii"}, "can't be read"),
        (CLEAN, {"encoding": "klingon"}, "not a known"),
        (CLEAN, {"max_bytes": 50}, "the limit"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(text, options, problem):
    with pytest.raises(SheetError, match=problem):
        read(text, **options)


def test_results_on_several_sheets_are_not_dropped_silently():
    header = ["date", "winner", "loser"]
    book = workbook(Spring=[header, ["2024-04-01", "Ann", "Bo"]], Autumn=[header, ["2024-10-01", 7, 8]])
    with pytest.raises(SheetError, match="“Spring”, “Autumn”"):
        read(book)
    assert read(book, sheet="Autumn").archive.players == ["7", "8"]


@pytest.mark.parametrize("name", [name for name in SAVED if name != "workbook"])
def test_the_reader_for_long_files_agrees(name, monkeypatch):
    monkeypatch.setattr(bulk, "LONG_BYTES", 0)
    assert results(SAVED[name]) == RESULTS


@pytest.mark.parametrize(
    ("middle", "row"),
    [
        ("\n", 100_003),
        ("2024-01-31,Ann,Bo\n", 100_003),
        ('2024-01-31,Ann,"Bo\n', 100_002),
        ("1,2,3,4\n", 100_002),
    ],
)
def test_a_long_file_names_its_bad_row_too(middle, row):
    with pytest.raises(SheetError) as refusal:
        read(DUELS + "2024-01-31,Annabel,Bo\n" * 100_000 + middle + "never,Ann,Bo\n")
    assert refusal.value.row == row


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(50_000_000_000)
    with pytest.raises(SheetError, match="larger than 200 MB"):
        read_results(tmp_path / "huge.csv")


@pytest.mark.parametrize("day", ["1/2/24", "2024-02-30", "0024-02-01"])
def test_a_bad_day_for_an_undated_file_is_refused_by_its_name(day):
    with pytest.raises(SheetError, match="is not a date") as refused:
        read_results(b"winner,loser\nAnn,Bo\n", day=day)
    assert refused.value.option == "day"

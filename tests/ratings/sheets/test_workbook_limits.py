"""Small workbooks that would be costly to open."""

import io
import sys
import zipfile

import openpyxl
import pytest

from ratings.sheets import SheetError, grids, read_results, trial

limits_memory = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on memory")


def workbook(cells="", strings=""):
    """One result, then this XML at the end of its sheet."""
    book, plain, edited = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["date", "winner", "loser"])
    book.active.append(["2024-01-31", "Ann", "Bo"])
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(edited, "w", zipfile.ZIP_DEFLATED) as package:
        parts = {"xl/sharedStrings.xml": "<sst></sst>"} | {
            n: source.read(n).decode() for n in source.namelist()
        }
        for name, text in parts.items():
            text = text.replace("</sheetData>", cells + "</sheetData>")
            package.writestr(name, text.replace("</sst>", strings + "</sst>"))
    return edited.getvalue()


@pytest.fixture
def never_opened_here(monkeypatch):
    monkeypatch.setattr(trial, "open_sheets", lambda *_: pytest.fail("It was opened outside the trial."))


@pytest.mark.parametrize(
    "stray",
    [
        '<row r="1048576" ht="30" customHeight="1"><c r="XFD1048576" s="0"/></row>',
        '<row r="3"><c r="XFD3"><v>1</v></c></row>',
        '<row r="1048576"><c r="D1048576"><v>1</v></c></row>',
    ],
    ids=["formatting in the last cell", "a value in the last column", "a value in the last row"],
)
def test_what_a_slip_of_the_hand_leaves_is_read(stray):
    assert read_results(workbook(stray)).archive.players == ["Ann", "Bo"]


@limits_memory
@pytest.mark.parametrize("cell", ["AB1000000", "CQ1000000", "XFD1048576"])
def test_a_value_far_from_the_others_is_refused(cell, never_opened_here):
    with pytest.raises(SheetError, match=r"more than 300 MB of memory .* far from the others"):
        read_results(workbook(f'<row><c r="{cell}"><v>1</v></c></row>'))


@limits_memory
def test_a_long_text_in_many_cells_is_refused(never_opened_here):
    cells = "".join(f'<row><c t="s"><v>{at % 7}</v></c></row>' for at in range(4000))
    with pytest.raises(SheetError, match="MB of memory"):
        read_results(workbook(cells, f"<si><t>{'x' * 1_000_000}</t></si>" * 7))


def test_a_workbook_that_takes_too_long_is_refused(never_opened_here, monkeypatch):
    monkeypatch.setattr(grids, "MAX_SECONDS", 0)
    with pytest.raises(SheetError, match="or 0 s, the limit"):
        read_results(workbook("<row/>" * 20_000_000))


def test_a_workbook_that_unpacks_past_the_limit_is_refused(never_opened_here):
    with pytest.raises(SheetError, match=r"unpacks to more than 1\.5 MB"):
        read_results(workbook(" " * 2_000_000), max_bytes=100_000)


def test_a_damaged_sheet_is_refused_with_the_cause(never_opened_here):
    with pytest.raises(SheetError, match=r"can't be read: .*shared strings"):
        read_results(workbook('<row><c t="s"><v>99</v></c></row>'))

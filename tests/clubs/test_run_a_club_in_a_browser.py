from playwright.sync_api import expect

from ratings.models import Kind, Ladder
from tests.browser.visitors import PHONE, press, serious_faults, sign_in
from tests.clubs.club import assert_rated_as
from tests.factories import PlayerFactory
from tests.servers import wait_until

FILE = """Tuesday nights
Date;Winner;Loser;Length
13/01/2026;Ann;Bo;7
13/01/2026;Cy;Ann;5
20/01/2026;Ann + Bo;Cy + Zoë;3
27/01/2026;Zoë;Bo;7
27/01/2026;Zoe;Cy;7
"""


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name, exact=True).click()


def test_create_import_correct_and_enter_on_a_phone(site, visit, tmp_path):
    def check_against(text):
        (tmp_path / "expected.csv").write_text(text.replace("Zoe", "Zoë"), "utf-8")
        wait_until(lambda: not ladder.recomputations.exists())
        assert_rated_as(ladder, tmp_path / "expected.csv")
        follow(page, "Standings")
        for standing in ladder.standings.all():
            row = page.get_by_role("row").filter(has_text=standing.member.name)
            expect(row).to_contain_text(f"{standing.rating:.0f}")

    page = sign_in(visit(f"{site}/ladders", **PHONE), PlayerFactory())
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_label("Name of the ladder").fill("Tuesday Club")
    press(page, "Create the ladder")
    follow(page, "Import")
    ladder = Ladder.objects.get(slug="tuesday-club")
    (tmp_path / "nights.csv").write_text(FILE, "cp1252")
    page.get_by_label("A CSV, TSV or XLSX file").set_input_files(tmp_path / "nights.csv")
    press(page, "Preview")
    page.get_by_label("“Zoe” is “Zoë”").check()
    assert serious_faults(page) == []
    press(page, "Import 5 results")
    expect(page.get_by_text("Imported 5 results")).to_be_visible()
    check_against(FILE)

    follow(page, "Correct")
    page.get_by_role("link", name="Ann beat Bo").click()
    page.get_by_label("Winner", exact=True).fill("Bo")
    page.get_by_label("Loser, or 2nd").fill("Ann")
    page.get_by_label("Reason").fill("The sheet had them swapped")
    press(page, "Save the correction")
    expect(page.get_by_text("Corrected: Bo beat Ann.")).to_be_visible()
    check_against(FILE.replace("Ann;Bo;7", "Bo;Ann;7"))
    assert "swapped" in ladder.members.get(name="Cy").ledger.get(kind=Kind.CORRECTION).note

    follow(page, "Enter a result")
    page.get_by_text("2 beat 1").tap()
    for name in "Cy", "Bo", "Bo", "Zoë", "Ann":
        press(page, name)
    assert serious_faults(page) == []
    press(page, "Save the result")
    expect(page.get_by_text("Saved: Cy + Zoë beat Ann.")).to_be_visible()

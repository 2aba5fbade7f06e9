from playwright.sync_api import expect

from tests.browser.visitors import PHONE, press, serious_faults, sign_in
from tests.clubs.club import Club
from tests.servers import wait_until

FILE = """Date;Winner;Loser;Match to
Tue 13/01/2026;Şükrü;Doğan;5
Tue 13/01/2026;Ayşe;BYE;5
Tue 20/01/2026;Ayşe;Doğan;7pt
Tue 20/01/2026;Ayşe;Ayşe;7
Tue 27/01/2026;Doğan;Şükrü;
"""


def test_an_untidy_file_is_settled_question_by_question_on_a_phone(site, visit, tmp_path):
    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    club = Club()
    club.join("Şükrü", "Dogan", "Ayşe")
    club.enter("Şükrü", "Dogan", day="2026-01-13", length=5)
    club.enter("Ayşe", "Dogan", day="2026-01-20", length=3)
    (tmp_path / "nights.csv").write_text(FILE, "cp1254")
    page = sign_in(visit(f"{site}/ladders", **PHONE), club.organiser)
    page.goto(f"{site}{club.root}/import")
    page.get_by_label("A CSV, TSV or XLSX file").set_input_files(tmp_path / "nights.csv")
    press(page, "Preview")
    page.get_by_label("Şükrü, Doğan").check()
    press(page, "Read it again")

    expect(page.get_by_text("2 rows may be on the ladder")).to_be_visible()
    page.get_by_label("“Doğan” is “Dogan”").check()
    expect(page.get_by_text("1 row may be on the ladder")).to_be_visible()
    expect(button("Import 1 result")).to_be_visible()
    page.get_by_label("On the ladder: Ayşe beat Dogan, length 3").check()
    expect(button("Import 2 results")).to_be_visible()
    page.reload()
    page.get_by_label("Leave out the 1 bad row").check()
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    button("Import 2 results").dblclick()
    expect(page.get_by_text("Left out as bad: row 5.")).to_be_visible()
    wait_until(lambda: club.games == {"Şükrü": 2, "Dogan": 4, "Ayşe": 2})

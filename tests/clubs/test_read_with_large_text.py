from tests.browser.visitors import PHONE, sign_in
from tests.clubs.club import Club
from tests.servers import wait_until


def test_no_club_page_scrolls_sideways_on_a_phone(site, visit):
    club = Club("Wellington Backgammon Society")
    [ann], [member] = club.join("Ann", keyed=True), club.join("Konstantinos Papadopoulos")
    club.enter(member.name, "Ann", points0=7, points1=3)
    club.enter("Ann", member.name, by=ann.player)
    club.post("tuning", preset="club")
    wait_until(lambda: "The top would be" in club.get("tuning").text)
    page, own = sign_in(visit(site, **PHONE), club.organiser), f"/member/{member.pk}"
    pages = ["", "/matches", "/members", "/log", "/results", "/import", "/settings", "/tuning", "/enter"]
    for address in *pages, own, f"{own}/ledger", f"{own}/opponents", f"/members/{member.pk}", "/ratings":
        page.goto(f"{site}{club.root}{address}")
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        for size in "150%", "200%":
            page.evaluate(f"document.documentElement.style.fontSize = '{size}'")
            assert page.evaluate("document.documentElement.scrollWidth") == 390, (address, size)

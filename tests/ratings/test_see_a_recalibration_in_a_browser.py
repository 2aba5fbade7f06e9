from playwright.sync_api import expect

from core.leases import NEVER
from matches.fairness import events
from ratings.models import Kind, Ladder
from tests.browser.visitors import PHONE, serious_faults
from tests.factories import duel
from tests.matches.table.sitting import Sitting, with_key
from tests.ratings.test_explain_a_change import NAMES, SEASON


def test_the_table_adds_the_recalibration_to_the_win_when_it_is_ready(site, visit):
    players = {letter: with_key(name=name) for letter, name in NAMES.items()}
    for won, lost in SEASON[:-1]:
        duel(players[won], players[lost], length=5)
    busy = Ladder.objects.online().recomputations.create(kind=Kind.RECALIBRATION, due=NEVER)
    sitting = Sitting([[players["A"]], [players["B"]]], length=5).begin()
    sitting.do(1, events.Resign())
    page = visit(site + sitting.match.get_absolute_url(), **PHONE)
    expect(page.locator(".changes")).to_contain_text("Recalibrating")
    busy.delete()
    expect(page.locator(".changes li")).to_contain_text(["+", "then recalibrated", "Bo"])
    expect(page.locator(".changes")).to_contain_text("This was match 15 for Bo")
    for section in "", "/ledger":
        page.goto(site + players["A"].get_absolute_url() + section)
        expect(page.get_by_text("This was match 15 for Bo")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert serious_faults(page) == []

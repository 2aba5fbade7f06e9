from playwright.sync_api import expect

from matches.backgammon import Phase
from tests import needs
from tests.browser.tables import checkers, set_up, spot
from tests.clients import client_of
from tests.matches.analysis.played import analyse_all, upload


def type_keys(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def enter_until_confirm(page):
    confirm = page.locator("[data-choice=play]")
    while confirm.is_disabled():
        type_keys(page, "Enter")
    page.wait_for_timeout(300)
    expect(confirm).to_be_focused()


def test_enter_rests_on_confirm_and_the_focus_stays_on_the_board_from_turn_to_turn(sit):
    sitting = set_up({13: 7, 8: 8}, {13: 8, 8: 7}, (3, 1))
    page = sit(sitting, 0)
    expect(page.locator(".board")).to_be_focused()
    enter_until_confirm(page)
    assert sitting.table.match.game.phase is Phase.PLAY
    type_keys(page, "Enter")
    expect(page.locator("#status")).to_contain_text("is on roll")
    sitting.play_until(lambda table: table.match.game.deciding == 0)
    expect(page.get_by_role("button", name="Roll")).to_be_enabled()
    expect(page.locator(".board")).to_be_focused()


def test_a_new_roll_puts_the_focus_on_a_checker(sit):
    sitting = set_up({13: 7, 8: 8}, {6: 15}, (3, 1)).play_until(lambda table: table.match.game.deciding == 1)
    page = sit(sitting, 1)
    expect(page.get_by_role("button", name="Roll")).to_be_enabled()
    type_keys(page, "Space")
    expect(spot(page, 6)).to_be_focused()


def test_escape_lets_go_and_u_undoes_from_confirm(sit):
    page = sit(set_up({13: 7, 8: 8}, {6: 15}, (3, 1)), 0)
    expect(spot(page, 13)).to_have_attribute("role", "button")
    spot(page, 13).focus()
    type_keys(page, "Enter", "Escape")
    expect(page.locator(".target")).to_have_count(0)
    expect(spot(page, 13)).to_be_focused()
    type_keys(page, "Enter", "Enter")
    expect(page.get_by_role("button", name="Confirm")).to_be_focused()
    type_keys(page, "u")
    assert checkers(page, 13, 9) == [7, 0]
    expect(spot(page, 8)).to_be_focused()


@needs.engine
def test_the_same_keys_work_when_a_blunder_is_tried_again(site, visit):
    sent = upload(client_of())
    analyse_all()
    page = visit(f"{site}{sent.get_absolute_url()}/1/retry")
    expect(page.locator(".board")).to_be_focused()
    enter_until_confirm(page)
    assert page.url.endswith("/retry")
    type_keys(page, "u")
    expect(page.get_by_role("button", name="Confirm")).to_be_disabled()
    enter_until_confirm(page)
    type_keys(page, "Enter")
    page.wait_for_url("**/retry?answer=*")

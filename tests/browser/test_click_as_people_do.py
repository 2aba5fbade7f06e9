"""Twice, and on pages that have been left open."""

from playwright.sync_api import expect

from lobby.models import Challenge
from matches.backgammon import Phase
from matches.models import Match
from tests.browser.visitors import make_key, play_until, press

# Each says whether the page let the submission through, and then stops it, as a slow network would.
SUBMIT_TWICE = """(form) => {
    const sent = [];
    addEventListener("submit", (event) => (sent.push(!event.defaultPrevented), event.preventDefault()));
    form.requestSubmit();
    form.requestSubmit();
    return sent;
}"""
# In the page, so that a busy machine can't stretch the gap between the clicks.
CONFIRM_TWICE = """async () => {
    const [confirm, roll] = ["play", "roll"].map((name) => document.querySelector(`[data-choice=${name}]`));
    const [first, second] = [0, 1].map(() => new MouseEvent("click", {bubbles: true}));
    confirm.dispatchEvent(first);
    while (roll.hidden || roll.disabled) await new Promise(requestAnimationFrame);
    roll.dispatchEvent(second);
}"""


def test_a_double_click_sends_a_form_once(site, visit):
    assert visit(site).locator("#challenge").evaluate(SUBMIT_TWICE) == [True, False]


def test_a_double_click_on_confirm_does_not_roll_for_the_next_player(site, visit):
    page = visit(site)
    press(page, "Start")
    play_until([page], page.locator("[data-choice=play]:not([hidden], :disabled)").count)
    page.evaluate(CONFIRM_TWICE)
    page.wait_for_timeout(500)
    assert Match.objects.get().table.match.game.phase is Phase.ROLL
    press(page, "Roll")
    expect(page.locator("#status")).to_contain_text("rolled")


def test_a_page_from_before_signing_in_still_works(site, visit):
    older = visit(site)
    newer = older.context.new_page()
    newer.goto(site)
    make_key(newer, "Ann")
    press(older, "Post challenge")
    expect(older.locator("#inbox")).to_contain_text("Waiting for players")
    assert Challenge.objects.get().poster.name == "Ann"

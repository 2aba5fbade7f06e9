from playwright.sync_api import expect

from matches.models import ChatLine
from tests.browser.visitors import PHONE, press
from tests.clients import client_of
from tests.matches.analysis.played import upload
from tests.matches.table.sitting import Sitting
from tests.servers import wait_until

OFFLINE = "The site can't be reached."


def test_what_is_typed_while_chat_is_on_its_way_is_kept(sit):
    page, held = sit(Sitting().begin(), 0), []
    page.route("**/chat/say", lambda route: held.append(route))
    field = page.get_by_label("Message", exact=True)
    field.press_sequentially("one\ntwo\n\nthree\nfou")
    for number in range(3):
        wait_until(lambda number=number: page.wait_for_timeout(20) or held[number:])
        held[number].continue_()
    expect(page.locator("#chat")).to_contain_text("three")
    expect(field).to_have_value("fou")
    assert [line.text for line in ChatLine.objects.order_by("pk")] == ["one", "two", "three"]


def test_chat_that_is_sent_offline_says_so_and_can_be_sent_again(sit):
    page = sit(Sitting().begin(), 0, **PHONE)
    press(page, "Moves & chat")
    field = page.get_by_label("Message", exact=True)
    field.fill("Good luck")
    page.context.set_offline(True)
    page.keyboard.press("Enter")
    expect(page.get_by_text(OFFLINE)).to_be_visible()
    page.context.set_offline(False)
    press(page, "Try again")
    expect(page.locator("#chat")).to_contain_text("Good luck")
    expect(field).to_have_value("")
    expect(page.get_by_text(OFFLINE)).to_be_hidden()
    assert ChatLine.objects.count() == 1


def test_a_refresh_that_fails_says_so_until_the_next_one_makes_it_good(site, visit):
    page = visit(site)
    page.route("**/lobby", lambda route: route.fulfill(status=502, content_type="text/html", body="<h1>"))
    page.evaluate("document.body.dispatchEvent(new Event('live'))")
    expect(page.get_by_role("alert")).to_contain_text("The site can't do that just now.")
    page.unroute("**/lobby")
    page.evaluate("document.body.dispatchEvent(new Event('live'))")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_step_of_a_replay_that_fails_can_be_tried_again(site, visit):
    page = visit(site + upload(client_of()).get_absolute_url())
    page.route("**/replay/*", lambda route: route.abort())
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text(OFFLINE)).to_be_visible()
    page.unroute("**/replay/*")
    press(page, "Try again")
    page.wait_for_url("**/replay/*")
    expect(page.get_by_text(OFFLINE)).to_be_hidden()


def test_a_check_of_the_dice_whose_log_does_not_arrive_can_be_tried_again(site, visit):
    page = visit(site)
    page.route("**/log.json", lambda route: route.abort())
    page.goto(f"{site}/match/{Sitting().begin().match.id}/proof")
    expect(page.get_by_text(OFFLINE)).to_be_visible()
    page.unroute("**/log.json")
    press(page, "Try again")
    expect(page.locator("#verdict")).to_contain_text("fair so far")


def test_a_form_that_is_sent_offline_stays_and_can_be_sent_again(site, visit):
    page = visit(site)
    page.context.set_offline(True)
    press(page, "3 points")
    expect(page.get_by_text(OFFLINE)).to_be_visible()
    page.context.set_offline(False)
    press(page, "Try again")
    expect(page.locator("#inbox")).to_contain_text("3-point match")

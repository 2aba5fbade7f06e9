"""Against a bot, on one device, with server dice, and in teams."""

import psutil
from playwright.sync_api import expect

from matches.fairness.record import read_record, verify_record
from matches.models import Match
from matches.records.chain import record_of
from tests import needs
from tests.browser.visitors import PLAIN_HOST, choose_in_menu, make_key, play_out, play_until, press

TABLET = {"viewport": {"width": 1080, "height": 810}, "has_touch": True, "is_mobile": True}


def verified_log():
    return verify_record(read_record(record_of(Match.objects.get())))


@needs.engine
def test_a_whole_bot_match_in_one_click_though_its_engine_is_killed(site, visit):
    page = visit(site)
    page.locator("[action='/play/bot']").get_by_label("Length").select_option("1")
    press(page, "3 Club player")

    def engines():
        return [child for child in psutil.Process().children() if "anyio.to_process" in child.cmdline()]

    play_until([page], lambda: engines() and page.locator("#moves b").count() >= 4)
    # Against a bot the link must wait for its cube decision.
    assert not any(place.link for place in Match.objects.get().table.seats)
    for engine in engines():
        engine.kill()
    play_out(page)
    assert [(seat.bot, seat.dice) for seat in verified_log().terms.seats] == [
        (False, "browser"),
        (True, "server"),
    ]
    expect(page.locator(".terms")).to_contain_text("Unrated")


def test_a_whole_match_on_one_device_with_a_break(site, visit):
    page = visit(site, **TABLET)
    page.locator("[action='/play/here']").get_by_label("Length").select_option("1")
    press(page, "Start")
    play_until([page], lambda: page.locator("#moves b").count() >= 4)
    page.goto(site)
    page.get_by_role("link", name="Resume").click()
    expect(page.locator(".side.far")).to_have_css("rotate", "180deg")
    play_out(page)
    terms = verified_log().terms
    assert (terms.rated, len({seat.tip for seat in terms.seats})) == (False, 2)


def test_on_plain_http_a_visitor_is_told_why_and_plays_a_whole_match_with_server_dice(site, visit):
    plain, local = visit(site.replace("127.0.0.1", PLAIN_HOST)), visit(site)
    expect(plain.get_by_text("Rated play needs HTTPS")).to_be_visible()
    press(plain, "1 point")
    press(local, "Accept")
    play_out(plain, local)
    for page in (plain, local):
        expect(page.locator("#fairness")).to_have_text("Server dice")
    terms = verified_log().terms
    assert ([seat.dice for seat in terms.seats], terms.rated) == (["server", "browser"], False)
    assert Match.objects.get().ending == "finished"


def test_a_rated_match_of_one_against_two(site, visit):
    solo, first, second = pages = [visit(site) for _ in range(3)]
    for page, name in zip(pages, ("Solo", "First", "Second"), strict=True):
        make_key(page, name)
    solo.get_by_text("Teams and rating range").click()
    solo.get_by_label("Sides").select_option("1v2")
    press(solo, "Post challenge")
    first.get_by_role("link", name="See seats").click()
    first.get_by_role("button", name="Sit here").first.click()
    second.goto(solo.locator("#link").input_value())
    press(second, "Sit here")
    watcher = visit(f"{site}/watch")
    watcher.locator("#live").get_by_role("link", name="Watch").click()

    play_until((solo, first, second), lambda: second.locator("[data-choice=suggest]:not([hidden])").count())
    while not second.locator("[data-choice=suggest]").is_enabled():
        second.locator(".spot[tabindex]").last.dblclick()
    press(second, "Suggest")
    suggestion = first.locator("#suggestions button")
    play = suggestion.inner_text().removeprefix("Second: ")
    assert [page.locator("#suggestions button").count() for page in (solo, watcher)] == [0, 0]
    suggestion.click()
    press(first, "Confirm")
    expect(watcher.locator("#moves .side-1").last).to_contain_text(play)

    choose_in_menu(solo, "Resign a single game")
    press(first, "Accept")
    play_until(pages, lambda: second.locator("[data-choice=play]:not([hidden])").count())
    expect(solo.locator("[data-seat='2'] .captain")).to_be_visible()
    play_until(pages, lambda: solo.get_by_role("button", name="Roll").is_visible(), skipping="roll")
    choose_in_menu(solo, "Resign a gammon")
    press(second, "Accept")
    # The handicap makes a pair the favourites, so they gain less than the 228.8 of an even match.
    expect(first.locator(".changes li")).to_contain_text(["First 1688", "Second 1688", "Solo 1312"])
    assert verified_log().terms.rated

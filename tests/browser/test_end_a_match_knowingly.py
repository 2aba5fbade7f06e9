"""The table says who gives a match up, and at what cost."""

import pytest
from playwright.sync_api import expect

from matches.backgammon import MONEY
from matches.table.messages import BackOut
from tests.browser.visitors import PHONE, choose_in_menu, press
from tests.matches.table.sitting import Sitting
from tests.servers import wait_until


@pytest.mark.parametrize(("loser", "winner"), [("White", "Black"), ("Black", "White")])
def test_on_one_device_resigning_names_its_side_whoever_is_on_turn(site, visit, loser, winner):
    page = visit(site, **PHONE)
    press(page, "Start")
    expect(page.locator("#status")).to_contain_text("rolled")
    choose_in_menu(page, f"{loser} resigns the match")
    expect(page.locator("#status")).to_have_text(f"{loser} resigned. {winner} wins 3–0.")


def test_leaving_a_money_game_states_its_cost_first(sit):
    page = sit(Sitting(length=MONEY).begin(), 0)
    press(page, "Menu")
    press(page, "Leave the match")
    expect(page.locator("#question")).to_contain_text("It costs 3 points")


def test_an_abort_names_who_backed_out_and_blames_nobody_else(sit):
    (earlier := Sitting()).send(BackOut(0))
    page, held = sit(earlier, 0), []
    sitting = Sitting([[player] for player in earlier.players])

    # What the page sends by itself then arrives after the abort.
    def slow_line(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: held.append(lambda: server.send(message)))

    page.route_web_socket("**/ws/match/**", slow_line)
    page.goto(page.url.rpartition("/")[0] + f"/{sitting.match.id}")
    wait_until(lambda: page.wait_for_timeout(20) or held)
    sitting.send(BackOut(1))
    expect(page.locator("#status")).to_have_text(f"Aborted. {sitting.players[1]} backed out.")
    held[0]()
    page.wait_for_timeout(500)
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_challenge_that_is_accepted_waits_in_sight_of_the_table_being_played(site, visit):
    page = visit(site, **PHONE)
    press(page, "Post challenge")
    expect(page.locator("#inbox")).to_contain_text("Waiting for players")
    press(page, "Start")
    expect(page.locator("#status")).to_contain_text("rolled")
    own_table = page.url
    press(visit(site), "Accept")
    expect(page.get_by_text("Waiting for you to start")).to_be_visible()
    assert page.url == own_table
    page.get_by_role("link", name="Resume").click()
    expect(page.get_by_role("button", name="Ready")).to_be_visible()

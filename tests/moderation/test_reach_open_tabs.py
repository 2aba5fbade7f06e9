"""On PostgreSQL the players' server is a process of its own, and the moderator rules in this one."""

import json

import pytest
from django.db import connection
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from matches.fairness import events
from matches.fairness.record import verify_record
from moderation.models import Quit
from tests.browser.visitors import PHONE, play_until, serious_faults, sign_in
from tests.harness.site import free_port, serving
from tests.matches.table.sitting import Sitting, with_key
from tests.matches.table.sockets import tabs
from tests.moderation.desk import at_the_desk, conceded, open_case, rule, sanction


@pytest.fixture
def elsewhere(request, transactional_db):
    if connection.vendor == "sqlite":
        yield request.getfixturevalue("site")
        return
    with serving(port := free_port(), request.getfixturevalue("same_site")):
        yield f"http://127.0.0.1:{port}"


def with_their_key(page, player, address):
    page.evaluate(f"localStorage.setItem('gammonchain.key', {json.dumps(player.key.secret.hex())})")
    sign_in(page, player).goto(address)
    return page


def test_a_ban_and_a_lift_reach_a_table_and_every_other_tab(elsewhere, visit):
    sitting = Sitting([[with_key(name="Ann")], [with_key(name="Bo")]], clock="tournament")
    table = elsewhere + sitting.match.get_absolute_url()
    ann = with_their_key(visit(f"{elsewhere}/fairness", **PHONE), sitting.players[0], table)
    bo = with_their_key(visit(f"{elsewhere}/fairness"), sitting.players[1], table)
    play_until((ann, bo), lambda: sitting.table.started and sitting.table.waiting == 0)
    reading = ann.context.new_page()
    reading.goto(f"{elsewhere}/leaderboard")

    sanction(sitting.players[0], "ban")
    for page in (ann, reading):
        expect(page.locator("#ban")).to_contain_text("until a moderator lifts the ban. Reason: Be kind.")
        assert serious_faults(page) == []
    expect(ann.locator("#buttons")).to_have_count(0)
    expect(bo.locator(".side.far .away")).to_be_visible()
    with reading.expect_download() as download:
        reading.get_by_role("link", name="Download your data").click()
    assert json.loads(download.value.path().read_text())["name"] == "Ann"

    sanction(sitting.players[0], "lift")
    for page in (ann, reading):
        expect(page.locator("#ban")).to_have_count(0)
    expect(reading.locator("#inbox")).to_contain_text("lifted your sanctions")
    expect(bo.locator(".side.far .away")).to_be_hidden()
    rolls = sitting.log.rolls
    play_until((ann, bo), lambda: sitting.log.rolls >= rolls + 2)
    assert (sitting.row.ending, Quit.objects.count()) == ("", 0)


def test_a_banned_players_socket_plays_no_more_until_the_lift(elsewhere):
    sitting = Sitting().begin()
    ann, address = sitting.players[0], f"/ws/match/{sitting.match.id}"
    resignation = sitting.seats[0].act(sitting.log, events.Resign())
    with tabs(elsewhere) as tab:
        for kind in ("ban", "lift"):
            before = tab(address, ann)
            assert bool(before.next()["choices"]) == (kind == "ban")
            if kind == "lift":
                assert before.refusal(resignation)["code"] == "NotYourSeat"
            sanction(ann, kind)
            with pytest.raises(ConnectionClosed):
                before.next("never")
        (after := tab(address, ann)).send(resignation)
        after.next(where=lambda frame: frame["over"])
    assert verify_record(sitting.record).match.winner == 1


def test_a_void_and_a_restore_reach_open_tables(elsewhere, visit):
    sitting, desk = conceded(), at_the_desk()
    watcher, winner = (visit(elsewhere + sitting.match.get_absolute_url()) for _ in range(2))
    sign_in(winner, sitting.players[0])
    for page in (watcher, winner):
        expect(page.locator("#fairness")).to_contain_text("checked")
        expect(page.locator(".changes li")).to_have_count(2)
    for verdict, voided in (("void", True), ("restore", False)):
        rule(desk, open_case(desk, sitting.match.id), verdict)
        for page in (watcher, winner):
            expect(page.locator("#outcome").get_by_text("has voided this result")).to_have_count(int(voided))
            expect(page.locator(".changes li")).to_have_count(0 if voided else 2)

from contextlib import closing
from http.client import HTTPConnection

import pytest
from django.db import OperationalError, connection
from django.urls import get_resolver
from websockets.exceptions import InvalidStatus

from gammonchain import limits
from matches.fairness import events
from matches.limits import Limit, TooOften
from matches.live import database, presence, uptime
from matches.models import ChatLine
from tests.clients import client_of
from tests.factories import PlayerFactory
from tests.table.sitting import Sitting


def test_one_player_is_limited_without_using_up_their_clubs_share(time):
    sitting = Sitting()
    clients = [client_of(player) for player in sitting.players]
    say = f"/match/{sitting.match.id}/chat/say"
    replies = [clients[0].post(say, {"text": "hi"}) for _ in range(22)]
    assert [reply.status_code for reply in replies] == [200] * 20 + [429] * 2
    assert "Too many chat messages" in replies[-1].json()["error"]
    assert "Not so fast" in clients[0].post(say, {"text": "hi"}, headers={"Accept": "text/html"}).text
    assert (clients[1].post(say, {"text": "hi"}).status_code, ChatLine.objects.count()) == (200, 21)
    time.passes(int(replies[-1]["Retry-After"]))
    assert clients[0].post(say, {"text": "hi"}).status_code == 200


def test_downloads_are_limited_and_pages_are_not(time, client):
    replies = [client.get("/leaderboard.csv").status_code for _ in range(61)]
    assert (replies, client.get("/leaderboard").status_code) == ([200] * 60 + [429], 200)


def test_an_ipv6_subscriber_counts_as_one_address(time):
    limit = Limit("tries", 60, each=0, together=1)
    for address in ("2001:db8::1", "2001:db8:0:1::1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"):
        limit.spend(None, address)
    with pytest.raises(TooOften):
        limit.spend(None, "2001:db8::2")


def test_every_limit_names_a_real_view():
    assert (limits.BY_VIEW | limits.READING).keys() <= get_resolver().reverse_dict.keys()


def test_guessing_a_password_is_stopped_without_locking_its_owner_out(time, client, admin_user):
    def attempt(password, address):
        return client.post(
            "/admin/login/", {"username": admin_user.name, "password": password}, REMOTE_ADDR=address
        )

    for _ in range(20):
        assert "Too many" not in attempt("guess", "192.0.2.1").text
    assert "Too many sign-in attempts" in attempt("password", "192.0.2.1").text
    assert attempt("password", "192.0.2.2").status_code == 302


def test_a_flood_of_messages_or_of_sockets_is_refused(tab, monkeypatch):
    monkeypatch.setattr(presence, "MAX_SOCKETS", 1)
    flood = tab("/ws", player := PlayerFactory())
    for _ in range(301):
        flood.send("ping")
    assert flood.next("refused")["code"] == "TooOften"
    with pytest.raises(InvalidStatus):
        tab("/ws", player)


def test_a_huge_body_is_refused_before_it_is_sent(site):
    with closing(HTTPConnection(site.removeprefix("http://"), timeout=10)) as sender:
        sender.request("POST", "/upload", headers={"Content-Length": str(10**9)})
        assert sender.getresponse().status == 413


def test_slow_senders_hold_up_nobody(site):
    senders = [HTTPConnection(site.removeprefix("http://"), timeout=10) for _ in range(11)]
    for sender in senders[1:]:
        sender.request(
            "POST", "/key/challenge", headers={"Content-Length": "9", "Cookie": f"csrftoken={'a' * 32}"}
        )
    senders[0].request("GET", "/healthz")
    assert senders[0].getresponse().status == 200
    for sender in senders:
        sender.close()


def test_an_action_that_cannot_be_stored_is_refused_whole_and_costs_no_time(tab):
    sitting = Sitting().begin()
    own, resignation = tab(f"/ws/match/{sitting.match.id}", sitting.players[0]), events.Resign()
    own.next()
    before, downtime = sitting.row, uptime.beat().downtime

    def disk_is_full(execute, sql, *arguments):
        if "ratings_entry" in sql:
            raise OperationalError("database or disk is full")
        return execute(sql, *arguments)

    database._threads.submit(lambda: connection.execute_wrappers.append(disk_is_full)).result()
    assert own.refusal(sitting.seats[0].act(sitting.log, resignation))["code"] == "Unavailable"
    assert (sitting.row.state, sitting.row.events.count(), sitting.row.ending) == (before.state, 3, "")
    assert uptime.beat().downtime > downtime

    database._threads.submit(lambda: connection.execute_wrappers.clear()).result()
    own.send(sitting.seats[0].act(sitting.log, resignation))
    own.next(where=lambda frame: frame["over"])
    assert sitting.record.result.winner == 1

from datetime import timedelta

import pytest
from msgspec.structs import replace

from matches.fairness import events
from matches.table.messages import BackOut
from moderation.models import Case, Quit
from tests.clients import client_of
from tests.matches.table.sitting import Sitting, with_key
from tests.moderation.desk import at_the_desk, case_of, rule, walk_out

pytestmark = pytest.mark.django_db


def blamed():
    return list(Quit.objects.values_list("player", "kind"))


def test_backing_out_blames_the_one_who_did():
    sitting = Sitting().join()
    sitting.send(BackOut(1))
    assert blamed() == [(sitting.players[1].pk, "abort")]


@pytest.mark.parametrize("came", [False, True])
def test_not_being_ready_blames_only_the_absent(time, came):
    sitting = Sitting()
    if came:
        sitting.join().do(0, events.Ready())
    else:
        sitting.send(sitting.seats[0].join())
    time.passes(46)
    assert blamed() == [(sitting.players[1].pk, "abort")]


def test_withholding_the_first_link_is_not_being_ready(time):
    sitting = Sitting().join()
    sitting.do(0, events.Ready())
    sitting.send(replace(sitting.seats[1].act(sitting.log, events.Ready()), link=None))
    time.passes(46)
    assert blamed() == [(sitting.players[1].pk, "abort")]


def test_an_agreed_abort_blames_nobody():
    sitting = Sitting().begin()
    sitting.do(0, events.Abort())
    sitting.do(1, events.Abort())
    assert (blamed(), case_of(sitting).kinds) == ([], ["abort"])


@pytest.mark.parametrize("gone", [False, True])
def test_losing_on_time_is_a_walk_out_only_when_away(time, gone):
    sitting = Sitting(length=1, clock="fast").begin()
    slow = sitting.to_act
    if gone:
        sitting.depart(slow)
    time.passes(49)
    assert sitting.row.ending == "forfeit: time"
    assert blamed() == [(sitting.players[slow].pk, "walk-out")] * gone


def test_leaving_a_match_on_one_device_is_nobodys_business():
    ann = with_key()
    Sitting([[ann], [ann]], one_device=True).send(BackOut(0))
    assert (blamed(), Case.objects.count()) == ([], 0)


def test_time_outs_start_with_the_third_quit_in_a_day_and_double(time):
    ann = with_key()
    client = client_of(ann)
    walk_out(loser=ann)
    time.passes(24 * 3600 + 1)
    for _ in range(2):
        walk_out(loser=ann)
    assert not ann.sanctions.exists()

    for minutes in (10, 20, 40):
        assert "repeat" in case_of(walk_out(loser=ann)).kinds
        latest = ann.sanctions.order_by("pk").last()
        assert latest.until - latest.at == timedelta(minutes=minutes)
        assert "time-out from the lobby" in client.post("/play/quick/1", follow=True).text
        assert not ann.challenges.exists()
        time.passes(minutes * 60 + 1)
    client.post("/play/quick/1")
    assert ann.challenges.exists()
    assert ann.name in at_the_desk().get("/moderation/time-outs").text


def test_a_voided_walk_out_is_forgiven():
    ann = with_key()
    rule(at_the_desk(), case_of(walk_out(loser=ann)), "void")
    for _ in range(2):
        walk_out(loser=ann)
    assert not ann.sanctions.exists()

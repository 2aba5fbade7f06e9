"""Every way that a match ends. No socket is open in any of these: the server does it alone."""

import json

import pytest

from core import uptime
from matches.backgammon import MONEY, OutOfTurn, Phase
from matches.fairness import events
from matches.fairness.record import verify_record
from matches.live import presence
from matches.models import ChainEntry, Connection, Match, Process
from matches.play.actions import act
from matches.table import dealer
from matches.table.messages import BackOut
from ratings.models import Result, Standing
from tests.clients import client_of
from tests.factories import PlayerFactory
from tests.matches.table.sitting import Sitting, with_key

pytestmark = pytest.mark.usefixtures("time")


def assert_lost(sitting, loser, ending):
    record = sitting.record
    verify_record(record)
    assert (sitting.row.ending, record.result.ending, record.result.winner) == (ending, ending, 1 - loser)
    assert sitting.row.deadline is None
    result = Result.objects.get()
    assert (result.match_id, result.ending, result.rated) == (sitting.match.id, ending, True)
    assert Standing.objects.get(member__player=sitting.players[loser]).rating < 1500


def assert_aborted(sitting, why):
    assert (sitting.row.ending, sitting.row.deadline) == ("aborted", None)
    assert why in client_of().get(sitting.match.get_absolute_url()).context["frame"]["text"]["status"]
    assert [model.objects.count() for model in (ChainEntry, Result, Standing)] == [0, 0, 0]


def test_reaching_the_score():
    sitting = Sitting().begin().play_until()
    assert_lost(sitting, sitting.table.match.score.index(min(sitting.table.match.score)), "finished")
    assert max(sitting.record.result.score) == 3


def test_a_finished_match_is_left_alone_however_its_state_is_spelt():
    sitting = Sitting().begin()
    sitting.do(0, events.Resign())
    Match.objects.update(state=(stored := json.dumps(json.loads(sitting.row.state), indent=1)))
    sitting.depart(1)
    assert (sitting.row.state, ChainEntry.objects.count()) == (stored, 1)


def test_resigning_out_of_turn_leaves_the_losers_score_as_it_stood():
    sitting = Sitting(length=5).begin().give_up_game(win=2)
    leader = sitting.table.match.score.index(2)
    sitting.do(leader, events.Resign())
    assert_lost(sitting, leader, "finished")
    assert sorted(sitting.record.result.score) == [2, 5]


def test_the_flag_falls_after_the_delay_and_the_bank(time):
    sitting = Sitting().begin()
    slow = sitting.to_act
    time.passes(10 + 180 - 1)
    assert not sitting.table.over
    time.passes(1)
    assert_lost(sitting, slow, "forfeit: time")


def test_a_move_that_comes_after_the_flag_is_refused_and_the_forfeit_stands(time):
    sitting = Sitting().begin()
    slow = sitting.to_act
    time.passes(190, sweep=False)
    with pytest.raises(OutOfTurn, match="over"):
        sitting.play_one()
    assert_lost(sitting, slow, "forfeit: time")


def test_a_forfeited_money_game_costs_all_that_was_at_risk(time):
    sitting = Sitting(length=MONEY).begin().play_one()
    sitting.do(doubler := sitting.to_act, events.Double())
    sitting.do(1 - doubler, events.Take())
    time.passes(130)
    assert_lost(sitting, doubler, "forfeit: time")
    assert sorted(sitting.record.result.score) == [0, 6]


def test_grace_runs_only_while_it_is_the_absent_sides_turn(time):
    sitting = Sitting(length=7).begin()
    sitting.depart(away := 1 - sitting.to_act)
    time.passes(100)
    sitting.play_one()
    time.passes(89)
    assert not sitting.table.over
    time.passes(1)
    assert_lost(sitting, away, "forfeit: disconnect")


def test_coming_back_or_keeping_another_tab_open_ends_the_grace_period(time):
    sitting = Sitting(length=7).begin()
    sitting.depart(seat := sitting.to_act)
    time.passes(89)
    sitting.arrive(seat)
    sitting.arrive(seat)
    sitting.depart(seat)
    time.passes(200)
    assert not sitting.table.over


def test_a_dead_processes_players_are_away(time):
    sitting = Sitting(length=7).begin()
    dead = Process.objects.create(pk="dead", seen=uptime.site_time())
    Connection.objects.filter(pk=sitting.connections[seat := sitting.to_act]).update(process=dead)
    time.passes(11)
    presence.report_in()
    time.passes(90)
    assert_lost(sitting, seat, "forfeit: disconnect")


def test_leaving():
    sitting = Sitting().begin()
    sitting.do(0, events.Leave())
    assert_lost(sitting, 0, "forfeit: abandoned")


def test_ten_idle_minutes_without_a_clock(time):
    sitting = Sitting(clock="none").begin()
    idle = sitting.to_act
    time.passes(599)
    sitting.do(idle, events.Abort())
    time.passes(1)
    assert_lost(sitting, idle, "forfeit: abandoned")


@pytest.mark.parametrize("opponent_too", [False, True])
def test_without_a_clock_being_away_gets_the_whole_ten_minutes_and_they_are_counted_down(time, opponent_too):
    sitting = Sitting(clock="none")
    page = client_of(sitting.players[0]).get(sitting.match.get_absolute_url())
    assert "You have up to 10 minutes a move, here or away." in page.text
    sitting.begin().depart(idle := sitting.to_act)
    if opponent_too:
        sitting.depart(1 - idle)
    time.passes(599)
    page = client_of().get(sitting.match.get_absolute_url())
    assert page.context["frame"]["countdown"] == {"label": "Time left for this move:", "left": 1000}
    time.passes(1)
    assert_lost(sitting, idle, "forfeit: abandoned")


def test_withholding_a_link_runs_that_sides_clock(time):
    sitting = Sitting(length=7).begin().give_up_game()
    sitting.do(0, events.Ready())
    time.passes(10)
    assert (sitting.table.match.number, sitting.table.clock.running) == (2, 1)
    time.passes(10 + 420)
    assert_lost(sitting, 1, "forfeit: time")


def test_the_next_game_starts_when_both_continue():
    sitting = Sitting().begin().give_up_game()
    assert sitting.do(1, events.Ready()).match.number == 1
    match = sitting.do(0, events.Ready()).match
    assert (match.number, match.game.phase) == (2, Phase.PLAY)


def test_a_declined_resignation_gives_no_fresh_delay(time):
    sitting = Sitting().begin()
    time.passes(9)
    sitting.do(seat := sitting.to_act, events.Offer(1))
    time.passes(5)
    sitting.do(1 - seat, events.Decline())
    time.passes(6)
    banks = sitting.play_one().table.clock.banks
    assert (banks[seat], banks[1 - seat]) == (175_000, 180_000)


def test_downtime_costs_neither_clock_nor_grace(time):
    sitting = Sitting().begin()
    sitting.depart(seat := sitting.to_act)
    time.passes(30)
    time.passes_with_the_site_down(3600)
    assert not act(sitting.match.id).table.over
    time.passes(59)
    sitting.arrive(seat)
    assert sitting.play_one().table.clock.banks[seat] >= 180_000 - 79_000


@pytest.mark.parametrize("joined", [False, True])
def test_backing_out_before_the_opening_roll(joined):
    sitting = Sitting().join() if joined else Sitting()
    sitting.send(BackOut(1))
    assert_aborted(sitting, "backed out")


def test_nobody_can_abort_alone_after_seeing_dice():
    sitting = Sitting().begin()
    with pytest.raises(OutOfTurn, match="too late"):
        sitting.send(BackOut(0))
    assert not sitting.do(0, events.Abort()).over


def test_not_being_ready_in_time(time):
    sitting = Sitting()
    time.passes(44)
    sitting.join().do(0, events.Ready())
    time.passes(1)
    assert_aborted(sitting, "didn't get ready")


def test_agreeing_to_abort_keeps_the_log():
    sitting = Sitting().begin()
    sitting.do(0, events.Abort())
    sitting.do(1, events.Abort())
    assert_aborted(sitting, "agreed")
    assert sitting.row.events.count() == 5


def test_rolling_turns_down_an_offer_to_abort():
    sitting = Sitting().begin().play_one()
    sitting.do(1 - (seat := sitting.to_act), events.Abort())
    sitting.do(seat, events.Roll())
    assert not sitting.do(seat, events.Abort()).over


def test_playing_on_turns_down_an_offer_to_abort():
    sitting = Sitting().begin()
    sitting.do(1 - (seat := sitting.to_act), events.Abort())
    assert not sitting.play_one().do(seat, events.Abort()).over


@pytest.mark.parametrize("rated", [True, False])
def test_only_an_unrated_match_can_be_aborted_after_its_first_game(rated):
    sitting = Sitting(posted_rated=rated).begin().give_up_game().play_one()
    if rated:
        with pytest.raises(OutOfTurn, match="first game"):
            sitting.do(0, events.Abort())
    else:
        sitting.do(0, events.Abort())
        assert sitting.do(1, events.Abort()).aborted


def test_both_away_when_the_grace_period_ends(time):
    sitting = Sitting().begin()
    sitting.depart(0)
    sitting.depart(1)
    time.passes(90)
    assert_aborted(sitting, "Both sides were away")


def test_a_quitter_forfeits_though_the_opponent_was_reloading_as_the_grace_period_ended(time):
    sitting = Sitting().begin()
    sitting.depart(quitter := sitting.to_act)
    time.passes(89)
    sitting.depart(1 - quitter)
    time.passes(3)
    sitting.arrive(1 - quitter)
    time.passes(0)
    assert_lost(sitting, quitter, "forfeit: disconnect")


def test_a_process_that_joins_a_healthy_site_gives_nobody_time(time):
    before = uptime.site_time()
    uptime.keeper.beat(starting=True)
    assert uptime.site_time() == before


@pytest.mark.parametrize("against_bot", [True, False])
def test_bot_and_one_device_matches_wait_seven_days(time, against_bot):
    player = with_key()
    other = PlayerFactory(bot=True) if against_bot else player
    sitting = Sitting([[player], [other]], clock="none", one_device=not against_bot).begin()
    for seat in list(sitting.connections):
        sitting.depart(seat)
    time.passes(7 * 86400 - 1)
    assert not sitting.table.over
    time.passes(1)
    assert_aborted(sitting, "7 days")


def test_using_up_the_chain(monkeypatch):
    monkeypatch.setattr(dealer, "CHAIN_LENGTH", 4)
    sitting = Sitting(length=1).begin().play_until()
    assert_aborted(sitting, "used up")
    assert sitting.log.rolls == 4


def test_records_form_one_chain_that_later_terms_name():
    first, second = Sitting().begin(), Sitting().begin()
    second.do(0, events.Resign())
    third = Sitting().begin()
    first.do(0, events.Resign())
    assert first.record.entry.previous == second.record.entry.head.hash
    assert third.log.terms.after == second.record.entry.head

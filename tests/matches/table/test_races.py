"""Things that happen at the same moment, on connections of their own. CI runs them on both databases."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from core.refusals import Refusal
from lobby import challenges
from lobby.models import Challenge
from matches.fairness import events
from matches.fairness.record import verify_record
from matches.models import ChainEntry, Match
from matches.play import actions
from matches.play.starting import start_match
from ratings.models import Entry, Ladder, Result, Standing
from tests.factories import LadderFactory, PlayerFactory
from tests.matches.table.sitting import Sitting, with_key

pytestmark = pytest.mark.django_db(transaction=True)
ROUNDS = 10


def together(*deeds):
    """What each deed returned, or the refusal that it met."""
    barrier = threading.Barrier(len(deeds))

    def run(deed):
        connection.ensure_connection()
        barrier.wait()
        try:
            return deed()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(deeds)) as threads:
        return list(threads.map(run, deeds))


def posted():
    poster = PlayerFactory()
    return challenges.post(Challenge(poster=poster), [[poster], [None]])


def accepting(challenge, player):
    return lambda: challenges.accept(challenge.pk, player)


def sending(sitting, message):
    return lambda: sitting.send(message)


def test_two_accepts_of_one_challenge_make_one_match_and_one_message():
    for played in range(1, ROUNDS + 1):
        challenge = posted()
        outcomes = together(*(accepting(challenge, PlayerFactory()) for _ in range(2)))
        refusals = [str(outcome) for outcome in outcomes if isinstance(outcome, Refusal)]
        assert (refusals, Match.objects.count()) == ([Challenge.Closed.STARTED.label], played)


def test_two_people_who_accept_each_other_get_one_match():
    for played in range(1, ROUNDS + 1):
        first, second = posted(), posted()
        together(accepting(first, second.poster), accepting(second, first.poster))
        assert Match.objects.count() == played


def test_one_player_who_is_seated_twice_at_once_gets_one_match():
    def seating(player):
        opponent = PlayerFactory()
        return lambda: start_match([[player], [opponent]], Match())

    for _ in range(ROUNDS):
        player = PlayerFactory()
        together(accepting(posted(), player), accepting(posted(), player), seating(player), seating(player))
        assert Match.objects.being_played_by(player.pk).count() == 1


def test_a_move_against_a_falling_flag_has_one_outcome(monkeypatch):
    moments = threading.local()
    real_time = actions.site_time
    monkeypatch.setattr(actions, "site_time", lambda: getattr(moments, "now", None) or real_time())

    def at(now, deed):
        return lambda: (setattr(moments, "now", now), deed())[1]

    for _ in range(ROUNDS):
        sitting = Sitting().begin()
        seat, flag = sitting.seats[sitting.to_act], sitting.row.deadline
        move = sending(sitting, seat.act(sitting.log, seat.decide(sitting.log)))
        sweep = at(flag, lambda sitting=sitting: actions.act(sitting.match.id))
        moved, *_ = together(at(flag - 1, move), sweep, sweep)

        forfeited = isinstance(moved, Refusal)
        assert sitting.row.events.count() == 4
        assert sitting.row.ending == ("forfeit: time" if forfeited else "")
        assert Result.objects.filter(match_id=sitting.match.id).count() == forfeited
        assert (sitting.table.match.game.last_play is None) == forfeited


def test_two_matches_of_one_player_that_end_together_are_rated_one_after_the_other(monkeypatch):
    # The first release let a player into two, and both carry on after an upgrade.
    monkeypatch.setattr("matches.play.starting.require_no_match", lambda *_: None)
    for _ in range(ROUNDS):
        winner = with_key()
        both = [Sitting([[winner], [with_key()]]).begin() for _ in range(2)]
        together(*(sending(each, each.seats[1].act(each.log, events.Resign())) for each in both))

        both.sort(key=lambda sitting: sitting.record.entry.position)
        first, second = Entry.objects.filter(member__player=winner).order_by("at", "result")
        assert [first.result.match_id, second.result.match_id] == [each.match.id for each in both]
        assert (first.rating_before, second.rating_before) == (1500, first.rating_after)
        standing = Standing.objects.get(member__player=winner)
        assert (standing.games, standing.rating) == (2, second.rating_after)
        assert both[1].record.entry.previous == both[0].record.entry.head.hash
        assert all(verify_record(each.record) for each in both)
    assert ChainEntry.objects.count() == 2 * ROUNDS


def test_an_ending_locks_its_ladders_by_id_as_closing_an_account_does():
    ladders = [LadderFactory(), Ladder.objects.online(), LadderFactory()]

    @transaction.atomic
    def lock_slowly():
        for ladder in ladders:
            Ladder.objects.locked(ladder.pk)
            time.sleep(0.1)

    for counted in (ladders[::-1], ladders[::-2]):
        sitting = Sitting(ladders=counted).begin()
        together(lock_slowly, sending(sitting, sitting.seats[1].act(sitting.log, events.Resign())))
    assert [ladder.results.counted().count() for ladder in ladders] == [2, 1, 2]

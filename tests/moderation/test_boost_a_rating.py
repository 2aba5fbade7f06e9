import pytest

from matches.backgammon import Phase
from matches.fairness import events
from moderation.models import Case, Gift
from tests.factories import PlayerFactory, duel
from tests.matches.table.sitting import Sitting, with_key
from tests.moderation.desk import (
    at_the_desk,
    audited,
    conceded,
    leaderboard,
    moderator,
    open_case,
    ratings,
    rule,
)

pytestmark = pytest.mark.django_db


def boosted(times=3, length=3, loser=None):
    ann = with_key()
    for _ in range(times):
        conceded(ann, loser, length=length)
    return ann


@pytest.mark.parametrize(
    ("times", "length", "held"), [(1, 25, False), (2, 7, False), (2, 25, True), (3, 1, True), (3, 25, True)]
)
def test_a_rating_made_of_fresh_keys_resignations_is_held(times, length, held):
    ann = boosted(times, length)
    assert (ann not in leaderboard()) == held
    assert [case.kinds for case in ann.cases.all()] == [["fresh"]] * held


def test_upholding_lists_them_and_the_same_wins_are_not_held_against_them_again(tmp_path):
    ann, desk = boosted(), at_the_desk()
    assert f"off the leaderboard  {ann.pub}" in audited(tmp_path)
    assert desk.get(ann.cases.get().get_absolute_url()).text.count("key made") == 3
    assert rule(desk, ann.cases.get()) == []
    conceded(ann)
    assert leaderboard()[0] == ann
    assert not Case.objects.open().exists()


def test_voiding_takes_away_the_given_wins_alone(tmp_path):
    ann = with_key()
    conceded(loser=ann)
    honest = ratings()
    for _ in range(3):
        conceded(ann)
    assert rule(at_the_desk(), ann.cases.get(), "void") == []
    assert ratings() == honest
    assert ann in leaderboard()
    assert "3 results voided" in audited(tmp_path)


def test_one_established_friend_is_a_pair():
    friend = with_key()
    for _ in range(8):
        duel(friend, other := PlayerFactory())
        duel(other, friend)
    ann = boosted(loser=friend, length=7)
    assert ann not in leaderboard()
    assert ann.cases.get().kinds == ["pair"]


def test_a_pair_that_takes_turns_is_queued():
    ann, bo = with_key(), with_key()
    for winner, loser in ((ann, bo), (bo, ann), (ann, bo)):
        conceded(winner, loser)
    assert {case.player: case.kinds for case in Case.objects.all()} == {ann: ["pair"], bo: ["pair"]}


def test_a_rating_that_was_earned_survives_newcomers_who_give_up():
    ann = with_key()
    for _ in range(10):
        duel(ann, PlayerFactory(), length=5)
    for _ in range(3):
        conceded(ann)
    assert leaderboard()[0] == ann


def test_a_match_that_is_played_is_no_gift_even_if_it_is_resigned_at_the_end():
    sitting = Sitting(length=1).begin()
    sitting.play_until(lambda table: table.log.rolls >= 30 and table.match.game.phase is Phase.ROLL)
    if not sitting.table.over:
        sitting.do(0, events.Resign())
    assert not Gift.objects.exists()


def test_throwing_one_game_after_another_is_a_gift():
    sitting = Sitting(length=3).begin()
    sitting.give_up_game(3)
    assert not sitting.table.match.conceded
    assert Gift.objects.get().match == sitting.match


def test_a_moderator_who_gave_one_of_the_wins_stays_out_of_it():
    ann, judge = boosted(2), moderator()
    conceded(ann, judge)
    assert at_the_desk(judge).get(ann.cases.get().get_absolute_url()).status_code == 403


def test_a_voided_match_is_no_gift_between_a_pair():
    ann, bo, desk = with_key(), with_key(), at_the_desk()
    rule(desk, open_case(desk, conceded(ann, bo).match.id), "void")
    conceded(bo, ann)
    conceded(ann, bo)
    assert not Case.objects.open().exists()
    assert (
        desk.get(open_case(desk, bo.pub).get_absolute_url()).context["conducts"][0]["counts"]["Given away"]
        == 1
    )


def test_voiding_a_match_that_a_hold_rests_on_ends_the_hold():
    ann, desk = boosted(), at_the_desk()
    rule(desk, open_case(desk, ann.gifts_received.first().match_id), "void")
    assert ann in leaderboard()
    assert desk.get(ann.cases.get().get_absolute_url()).text.count("key made") == 2

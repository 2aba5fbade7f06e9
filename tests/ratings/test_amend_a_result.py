from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError

from ratings.engine import ResultError
from ratings.jobs import run_due
from ratings.models import Kind
from ratings.results.amending import change_settings, correct_result, void_result
from ratings.results.recording import Side
from ratings.results.redating import date_no_later, turn_back
from tests.factories import LadderFactory, MemberFactory, PlayerFactory, duel
from tests.ratings.league import assert_in_step, settle

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    ladder = LadderFactory()
    ann, bo = MemberFactory.create_batch(2, ladder=ladder)
    return ladder, ann, bo, duel(ann, bo, ladder=ladder)


def ledger(member):
    settle()
    assert_in_step(member.ladder)
    return [(line.kind, round(line.change, 1)) for line in member.ledger.order_by("pk")]


def test_voiding_and_restoring_say_why(club):
    _, ann, _, result = club
    assert void_result(result, "Entered twice")
    assert not void_result(result)
    assert ledger(ann) == [(Kind.RESULT, 162.3), (Kind.VOID, -162.3)]
    assert str(ann.ledger.get(kind=Kind.VOID).note).endswith("was voided: Entered twice")
    assert void_result(result, voided=False)
    assert ledger(ann)[2:] == [(Kind.CORRECTION, 162.3)]


def test_a_burst_of_voids_is_one_run_and_a_days_voids_are_one_line(club):
    ladder, ann, bo, first = club
    second, third = duel(ann, bo, ladder=ladder), duel(ann, bo, ladder=ladder)
    void_result(first, "one")
    void_result(second, "two")
    assert (run_due(), run_due()) == (True, False)
    void_result(third, "three")
    assert [kind for kind, _ in ledger(ann)] == [Kind.RESULT] * 3 + [Kind.VOID]
    assert len(str(ann.ledger.get(kind=Kind.VOID).note).splitlines()) == 3


def test_a_corrected_winner_gets_a_winning_line(club):
    _, ann, bo, result = club
    correct_result(result, sides=[Side([ann], 2, 0), Side([bo], 1, 1)])
    assert ledger(bo) == [(Kind.SUPERSEDED, -162.3), (Kind.REVERSAL, 162.3), (Kind.RESULT, 162.3)]


def test_corrected_points_leave_the_ledger_alone(club):
    ladder, ann, bo, result = club
    correct_result(result, sides=[Side([ann], 1, 5), Side([bo], 2, 4)])
    assert ledger(ann) == [(Kind.RESULT, 162.3)]
    assert ladder.standings.get(member=ann).totals == (1, 5, 4)


def test_back_dating_reorders_the_history(club):
    ladder, ann, bo, first = club
    second = duel(bo, ann, ladder=ladder)
    correct_result(second, at=first.at - timedelta(days=2))
    assert (Kind.RESULT, 162.3) in ledger(bo)
    assert ladder.standings.get(member=ann).rating > 1500


def test_a_bad_correction_changes_nothing(club):
    _, ann, _, result = club
    with pytest.raises(ResultError, match="twice"):
        correct_result(result, sides=[Side([ann], 1), Side([ann], 2)])
    with pytest.raises(ResultError, match="signed record"):
        correct_result(duel(*PlayerFactory.create_batch(2), match_id="abc"), length=3)
    assert not run_due()
    assert ledger(ann) == [(Kind.RESULT, 162.3)]


def test_changing_settings(club):
    ladder, ann, _, _ = club
    for preset, overrides in ("elo", {}), ("glicko2", {"start_rd": -1}), ("glicko2", {"k": 32}):
        with pytest.raises(ValidationError):
            change_settings(ladder, preset, overrides)
    assert not run_due()
    change_settings(ladder, "glicko2", {"start_rd": 100})
    assert ledger(ann) == [(Kind.RESULT, 162.3), (Kind.SETTINGS, -136.5)]


def test_a_clubs_match_that_is_brought_back_from_the_future_follows_on_from_the_one_before(club):
    ladder, ann, bo, first = club
    ahead = duel(ann, bo, ladder=ladder, match_id="abc", at=first.at + timedelta(days=400))
    settle()
    date_no_later(ladder, first.at)
    turn_back(first.at.date())
    ledger(ann)
    assert ahead.entries.get(member=ann).rd_before == pytest.approx(first.entries.get(member=ann).rd_after)

import pytest

from matches.backgammon import MONEY, Clock, TimeControl

FULL = Clock.full(TimeControl(delay=10, bank=100))


@pytest.mark.parametrize(
    ("name", "length", "delay", "bank"),
    [("fast", 1, 8, 40), ("normal", MONEY, 10, 120), ("normal", 5, 10, 300), ("tournament", 7, 12, 840)],
)
def test_time_controls(name, length, delay, bank):
    assert TimeControl.named(name, length) == TimeControl(delay * 1000, bank * 1000)


def test_only_time_past_the_delay_comes_from_the_bank():
    assert FULL.start(0, 0).start(1, 9).start(0, 34).banks == (100, 85)


def test_unused_delay_never_accumulates():
    assert FULL.start(0, 0).start(1, 1).start(0, 2).flag_falls == 2 + 10 + 100


def test_a_resignation_offer_gives_no_fresh_delay():
    offered = FULL.start(0, 0).interrupt(1, 7)
    assert offered.flag_falls == 7 + 10 + 100
    resumed = offered.resume(0, 20)
    assert (resumed.banks, resumed.flag_falls) == ((100, 97), 20 + 3 + 100)


def test_time_that_runs_backwards_costs_nothing():
    assert FULL.start(0, 50).at(40).banks == (100, 100)

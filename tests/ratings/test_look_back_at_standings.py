import random
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from ratings.engine.history import rate_history
from ratings.history import snapshots
from ratings.history.jobs import run_history_job
from ratings.models import Assessment, Snapshot
from ratings.models.ladder import today
from ratings.recomputation.past import read_past
from ratings.results.amending import change_settings, void_result, withhold
from ratings.results.recording import record_result
from tests.factories import LadderFactory, MemberFactory, duel
from tests.ratings.league import line_up, settle
from tests.ratings.reading import listed, names

pytestmark = pytest.mark.django_db
MARCH = datetime(2020, 3, 1, tzinfo=UTC)
THEN = "/ladders/kent?minGames=1&date=2020-03-01"


@pytest.fixture
def club():
    return LadderFactory(slug="kent", preset="glickod")


@pytest.fixture
def first(club):
    """Ann beats Bo in March 2020, and Bo has his revenge a year later."""
    ann, bo = (MemberFactory(ladder=club, name=name) for name in ("Ann", "Bo"))
    result = duel(ann, bo, ladder=club, at=MARCH + timedelta(hours=23.99))
    duel(bo, ann, ladder=club, at=MARCH + timedelta(days=365), length=25)
    settle()
    return result


def test_a_past_day_is_what_the_results_up_to_then_give(client, club):
    rng, members = random.Random(0), MemberFactory.create_batch(8, ladder=club)
    for number in range(40):
        record_result(club, line_up(rng, members), length=1, at=MARCH + timedelta(days=20 * number))
    for day in date(2020, 2, 29), date(2020, 12, 31), date(2021, 1, 1):
        expected = rate_history(read_past(club, 10**9).archive, club.settings, day).standings()
        rows = client.get(f"/ladders/kent?minGames=1&date={day}").context["rows"]
        assert [(s.pk, s.rating, s.rd, s.games, s.wins, s.tier) for _, s in rows] == [
            (s.name, s.rating, s.rd, s.games, s.wins, s.tier) for s in expected
        ]
    assert len(expected) == 8


def test_seasons_search_filters_and_the_export_work_on_a_past_day(client, first):
    now = client.get("/ladders/kent?minGames=1")
    assert names(now) == ["Bo", "Ann"]
    assert [f"date={year}-12-31" in now.text for year in (2019, 2020, today().year)] == [False, True, False]
    assert names(client.get(THEN)) == names(client.get(f"{THEN}&active=30")) == ["Ann", "Bo"]
    assert names(client.get(f"{THEN}&provisional=hide")) == []
    assert listed(client.get(f"{THEN}&q=bo")) == [("2", "Bo")]
    assert "1,Ann,1662,290" in client.get("/ladders/kent/leaderboard.csv?minGames=1&date=2020-03-01").text
    withhold(first.sides[0][0].member, True)
    assert listed(client.get(THEN)) == [("1", "Bo")]


def test_a_change_to_the_past_replaces_what_was_stored(client, club, first):
    assert "1662" in client.get(THEN).text
    change_settings(club, "glickod", {"start_rating": 1000})
    settle()
    assert "1162" in client.get(THEN).text
    void_result(first)
    settle()
    assert "No rated matches had been played by then" in client.get(THEN).text

    assert len(names(client.get(later := "/ladders/kent?minGames=1&date=2022-01-01"))) == 2
    duel(*MemberFactory.create_batch(2, ladder=club), ladder=club, at=MARCH + timedelta(days=400))
    assert len(names(client.get(later))) == 4


def test_a_large_ladder_waits_for_the_worker_in_a_bounded_queue(client, first, monkeypatch):
    monkeypatch.setattr(snapshots, "QUICK_ENTRIES", 1)
    assert "Working out" in client.get(THEN).text
    assert client.get("/ladders/kent/leaderboard.csv?date=2020-03-01").status_code == 503
    for day in range(2, 9):
        client.get(f"/ladders/kent?date=2020-03-0{day}")
    assert Snapshot.objects.count() == snapshots.MAX_WAITING
    assert run_history_job()
    assert names(client.get(THEN)) == ["Ann", "Bo"]


def test_a_queue_of_past_days_leaves_the_worker_time_for_other_work(client, first, monkeypatch, time_machine):
    monkeypatch.setattr(snapshots, "QUICK_ENTRIES", 1)
    for day in 1, 2:
        client.get(f"/ladders/kent?date=2020-03-0{day}")
    read_history = snapshots.read_history
    time_machine.move_to(timezone.now(), tick=False)

    def slowly(*arguments):
        time_machine.shift(10)
        return read_history(*arguments)

    monkeypatch.setattr(snapshots, "read_history", slowly)
    Assessment.objects.create(ladder=first.ladder)
    assert [run_history_job() for _ in range(3)] == [True, True, False]
    assert Assessment.objects.get().made
    assert Snapshot.objects.filter(made=None).count() == 1
    time_machine.shift(10)
    assert run_history_job()
    assert not Snapshot.objects.filter(made=None).exists()


def test_only_the_latest_snapshots_are_kept(client, first, monkeypatch):
    monkeypatch.setattr(snapshots, "MAX_KEPT", 2)
    for day in 1, 2, 3:
        client.get(f"/ladders/kent?date=2020-03-0{day}")
    assert sorted(each.day.day for each in Snapshot.objects.all()) == [2, 3]


def test_odd_dates(client, first):
    assert "That is not a date" in client.get("/ladders/kent?date=2020-02-30").text
    assert client.get("/ladders/kent/leaderboard.csv?date=x").status_code == 400
    assert names(client.get("/ladders/kent?minGames=1&date=9999-12-31")) == ["Bo", "Ann"]
    assert names(client.get("/ladders/kent?minGames=1&date=0001-01-01")) == []

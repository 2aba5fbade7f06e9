from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db import connection

from core import uptime
from core.leases import NEVER, do_next, released
from ratings.models import Assessment
from tests.factories import LadderFactory

pytestmark = pytest.mark.django_db
WAITING = Assessment.objects.filter(revision=-1)


def finish(job, lease):
    assert lease.held(WAITING).update(revision=0, **released()) == 1


def crash(job, lease):
    raise SystemExit


@pytest.fixture
def wait(monkeypatch):
    now = [0]
    monkeypatch.setattr(uptime, "steady_time", lambda: now[0])
    return lambda seconds: now.__setitem__(0, now[0] + 1000 * seconds)


def test_a_job_that_keeps_failing_rests_ever_longer_and_holds_up_no_other(wait):
    Assessment.objects.create(ladder=LadderFactory())
    for _ in range(2):
        with pytest.raises(SystemExit):
            do_next(WAITING, 300, crash)
    for minutes in 2, 4, 8, 16, 32, 64, 64:
        Assessment.objects.create(ladder=LadderFactory())
        assert do_next(WAITING.order_by("pk"), 300, finish)
        wait(60 * minutes - 1)
        assert not do_next(WAITING, 300, crash)
        wait(1)
        with pytest.raises(SystemExit):
            do_next(WAITING, 300, crash)


def test_a_holder_keeps_a_job_while_it_renews_and_loses_it_by_silence(wait):
    Assessment.objects.create(ladder=LadderFactory())

    def slowly(job, lease):
        for _ in range(3):
            assert lease.renew(WAITING)
            assert not do_next(WAITING, 10, finish)
            wait(9)
        wait(1)
        assert do_next(WAITING, 10, lambda job, lease: None)
        assert not lease.renew(WAITING)

    assert do_next(WAITING, 10, slowly)


def test_a_job_that_is_held_back_is_left_alone():
    Assessment.objects.create(ladder=LadderFactory(), due=NEVER)
    assert not do_next(WAITING, 0, crash)


@pytest.mark.django_db(transaction=True)
def test_racing_workers_do_each_job_once_and_leave_no_files():
    jobs = [Assessment.objects.create(ladder=LadderFactory()).pk for _ in range(20)]
    done, before = [], set(settings.DATA.glob("leases/*"))

    def worker(_):
        while do_next(WAITING, 300, lambda job, lease: (done.append(job.pk), finish(job, lease))):
            pass
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(worker, range(4)))
    assert sorted(done) == jobs
    assert set(settings.DATA.glob("leases/*")) == before

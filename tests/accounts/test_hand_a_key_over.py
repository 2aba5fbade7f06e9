import pytest

from accounts.handovers import forget_uncollected
from accounts.models import Handover
from tests.accounts.authenticator import LOCKED
from tests.clients import client_of
from tests.factories import PlayerFactory

pytestmark = pytest.mark.django_db


def leave(client, digit):
    client.post("/key/handover", {"ticket": digit * 64, "locked_key": LOCKED})


def collect(digit):
    return client_of().post("/key/handover/collect", {"ticket": digit * 64}).json().get("locked_key")


def test_only_the_newest_can_be_collected_and_only_once():
    ann = client_of(PlayerFactory())
    leave(ann, "1")
    leave(ann, "2")
    assert [collect(digit) for digit in "1322"] == [None, None, LOCKED, None]


def test_one_that_nobody_collects_lapses_and_is_deleted(time):
    leave(client_of(PlayerFactory()), "1")
    time.passes(599)
    forget_uncollected()
    assert Handover.objects.exists()
    time.passes(2)
    assert collect("1") is None
    forget_uncollected()
    assert not Handover.objects.exists()

"""A match is rated only if every condition holds. Each test after the first breaks one."""

import pytest

from lobby import challenges
from lobby.models import Challenge
from matches.fairness import events
from matches.fairness.record import verify_record
from matches.table.messages import BackOut
from ratings.models import Entry, Result, Standing
from tests.factories import PlayerFactory
from tests.matches.table.sitting import Sitting, with_key

pytestmark = pytest.mark.django_db


def assert_unrated(sitting, why, client):
    assert why in client.get(sitting.match.get_absolute_url()).text
    sitting.begin().do(0, events.Resign())
    assert not verify_record(sitting.record).terms.rated
    assert not Result.objects.get().rated
    assert not Standing.objects.filter(games__gt=0).exists()


def test_with_every_condition_met_the_length_weighs_the_result():
    sitting = Sitting(length=7).begin()
    sitting.do(1, events.Resign())
    shown = Entry.objects.order_by("place").values_list("points", "rating_before", "rating_after", "rd_after")
    assert [[round(figure, 1) for figure in row] for row in shown] == [
        [7, 1500, 1783.6, 235.9],
        [0, 1500, 1216.4, 235.9],
    ]


def test_posted_as_unrated(client):
    assert_unrated(Sitting(posted_rated=False), "posted as unrated", client)


def test_the_poster_verified_only_after_posting(client):
    poster, opponent = with_key(guest=True), with_key()
    challenge = challenges.post(Challenge(poster=poster, rated=True), [[poster], [None]])
    poster.pub, poster.name = poster.key.public, "Latecomer"
    poster.save()
    match = challenges.accept(challenge.pk, opponent).match
    assert_unrated(Sitting([[poster], [opponent]], match=match), "posted by a guest", client)


def test_a_seat_is_a_bot(client):
    # A real bot has no key either, so this one is given one.
    assert not Sitting([[with_key()], [PlayerFactory(bot=True, pub="b" * 64)]]).table.rated
    assert_unrated(Sitting([[with_key()], [PlayerFactory(bot=True, bot_level=2)]]), "against a bot", client)


def test_a_seat_has_no_verified_key(client):
    assert_unrated(Sitting([[with_key()], [with_key(guest=True)]]), "A guest is playing", client)


def test_the_keys_do_not_differ(client):
    player = with_key()
    assert_unrated(Sitting([[player], [player]]), "more than one seat", client)


def test_two_players_on_one_device(client):
    assert_unrated(Sitting(one_device=True), "one device", client)


def test_no_winner(client):
    sitting = Sitting().join()
    assert sitting.send(BackOut(0)).rated
    assert not Result.objects.exists()
    assert client.get(f"/match/{sitting.match.id}/record.json").status_code == 404

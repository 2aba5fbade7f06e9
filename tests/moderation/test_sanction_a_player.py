import pytest

from lobby.models import Challenge
from matches.models import ChainEntry, ChatLine
from tests.clients import client_of
from tests.factories import PlayerFactory
from tests.matches.table.sitting import Sitting, with_key
from tests.moderation.desk import moderator, sanction

DAY = 24 * 3600
pytestmark = pytest.mark.django_db


def test_a_warning_waits_until_its_player_dismisses_it():
    ann = with_key()
    assert sanction(ann, "warn") == []
    dismiss, client = f"/notice/{ann.notices.get().pk}/dismiss", client_of(ann)
    client_of(with_key()).post(dismiss)
    assert "A moderator has warned you. Reason: Be kind." in client.get("/inbox").text
    client.post(dismiss)
    assert "warned" not in client.get("/inbox").text


def test_a_mute_stops_chat_for_its_term_and_nothing_else(time):
    sitting = Sitting().begin()
    ann, say = sitting.players[0], f"/match/{sitting.match.id}/chat/say"
    sanction(ann, "mute", days=3)
    client = client_of(ann)
    time.passes(3 * DAY - 1)
    assert "muted you until" in client.post(say, {"text": "early"}).text
    client.post("/play/quick/1")
    assert Challenge.objects.pending().exists()
    time.passes(2)
    client.post(say, {"text": "late"})
    assert ChatLine.objects.get().text == "late"


def test_a_suspension_closes_the_lobby_until_it_is_lifted(django_capture_on_commit_callbacks):
    ann, bo = with_key(), with_key()
    client = client_of(ann)
    client.post("/play/quick/1")
    with django_capture_on_commit_callbacks(execute=True):
        sanction(ann, "suspend", days=7)
    assert not Challenge.objects.pending().exists()

    client_of(bo).post("/play/quick/1")
    for length in (1, 3):
        assert "suspended you" in client.post(f"/play/quick/{length}", follow=True).text
    assert Challenge.objects.pending().get().poster == bo

    sanction(ann, "lift")
    assert client.post("/play/quick/1").url.startswith("/match/")


def test_a_year_long_sanction_says_in_which_year_it_ends():
    sanction(ann := with_key(), "mute", days=365)
    assert f" {ann.sanctions.get().until.year}, " in str(ann.notices.get().text)


def test_an_admin_finds_sanctions_by_a_name_of_two_words(admin_client):
    for name in ("Ann Lee", "Ann"):
        sanction(with_key(name=name), "warn")
    found = admin_client.get("/admin/moderation/sanction/", {"q": "ann lee"}).context["cl"].result_list
    assert [it.player.name for it in found] == ["Ann Lee"]


@pytest.mark.parametrize(("name", "starts"), [("Polite", "Polite"), ("", "Player ")])
def test_renaming_chains_no_name_reason_or_key(name, starts):
    rude = with_key(name="Rudest")
    assert sanction(rude, rename="on", name=name) == []
    rude.refresh_from_db()
    assert rude.name.startswith(starts)
    assert rude.name in str(rude.notices.get().text)
    entry = ChainEntry.objects.get().body
    assert not any(secret in entry for secret in ("Rudest", rude.name, "Be kind", rude.pub))


def test_a_moderator_cannot_shut_out_staff():
    for colleague in (moderator(), PlayerFactory(is_staff=True), PlayerFactory(is_superuser=True)):
        assert "member of staff" in sanction(colleague, "ban")[0]

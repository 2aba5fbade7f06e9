import json

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.test import Client
from django.utils.http import urlsafe_base64_encode
from webauthn.helpers import encode_cbor

from accounts.models import Handover, Passkey, SavedCode
from ratings.models import Player
from tests.accounts.authenticator import LOCKED, PRESENT, Authenticator
from tests.clients import KEY, client_of
from tests.factories import PlayerFactory

pytestmark = pytest.mark.django_db
REMINDER = "Save your account"


@pytest.fixture
def ann():
    return client_of(PlayerFactory(name="Ann"))


@pytest.fixture
def device(ann):
    device = Authenticator()
    assert device.add(ann).status_code == 200
    return device


def test_a_passkey_gets_back_the_locked_key_and_opens_no_session(device):
    visitor = client_of()
    assert device.use(visitor).json() == {"locked_key": LOCKED}
    assert "_auth_user_id" not in visitor.session
    assert Passkey.objects.get().used


@pytest.mark.parametrize(
    "wrong",
    [
        {"key": Ed25519PrivateKey.generate()},
        {"origin": "http://elsewhere.test"},
        {"site": "elsewhere.test"},
        {"flags": PRESENT},
        {"count": 0},
    ],
    ids=lambda wrong: next(iter(wrong)),
)
def test_a_forged_foreign_unverified_or_cloned_answer_gets_nothing(device, wrong):
    device.use(client_of())
    vars(device).update(wrong)
    assert "didn't check out" in device.use(client_of()).json()["error"]


def test_a_challenge_works_once_in_its_own_browser_and_not_for_ever(device, time):
    visitor = client_of()
    answer = {"credential": device.get(visitor.post("/key/passkey/challenge").json())}
    tries = [
        client.post("/key/passkey/use", answer).status_code for client in (client_of(), visitor, visitor)
    ]
    assert tries == [403, 200, 403]
    answer = {"credential": device.get(visitor.post("/key/passkey/challenge").json())}
    time.passes(601)
    assert "expired" in visitor.post("/key/passkey/use", answer).json()["error"]


def mangled(credential):
    whole = json.loads(credential)
    yield from ("", "[]", "{}", "null", "[" * 9000, "x" * 30_000)
    shapes = [1, [], {}, {"fmt": "none", "authData": 1}, {"fmt": "none", "authData": b""}]
    values = [None, 1, [], "", "é", "A", "W10", *map(urlsafe_base64_encode, map(encode_cbor, shapes))]
    for value in values:
        yield json.dumps(whole | {"rawId": value})
        for name in whole["response"]:
            yield json.dumps(whole | {"response": whole["response"] | {name: value}})


def test_a_mangled_answer_is_refused_in_words(device, ann, settings):
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "RateLimits" not in name]
    ann = client_of(Player.objects.get())
    for ask, send, answer in (("new", "add", Authenticator().create), ("challenge", "use", device.get)):
        for number in range(len(list(mangled(answer({"challenge": ""}))))):
            credential = list(mangled(answer(ann.post(f"/key/passkey/{ask}").json())))[number]
            reply = ann.post(f"/key/passkey/{send}", {"credential": credential, "locked_key": LOCKED})
            assert reply.json().keys() >= {"error"}, credential
    assert "not a valid locked_key" in Authenticator().add(ann, "ab" * 32).json()["error"]
    assert Passkey.objects.count() == 1


def test_nobody_else_can_replace_or_remove_a_passkey(device, ann):
    bo, removal = client_of(PlayerFactory()), {"passkey": Passkey.objects.get().pk}
    assert "added already" in device.add(bo, "01" + "cd" * 60).json()["error"]
    bo.post("/key/passkey/remove", removal)
    assert device.use(client_of()).json() == {"locked_key": LOCKED}
    assert [ann.post("/key/passkey/remove", removal).status_code for _ in range(2)] == [200, 200]
    assert "doesn't know that passkey" in device.use(client_of()).json()["error"]


def test_a_player_has_at_most_ten_and_is_told_before_the_device_makes_another(ann):
    assert {Authenticator().add(ann).status_code for _ in range(10)} == {200}
    assert "Remove one first" in ann.post("/key/passkey/new").json()["error"]


def test_passkeys_are_rate_limited(time):
    ann = client_of(PlayerFactory())
    assert [ann.post("/key/passkey/challenge").status_code for _ in range(61)] == [200] * 60 + [429]
    assert "Too many" in ann.post("/key/passkey/use").json()["error"]


def test_the_reminder_stands_while_nothing_that_works_here_is_saved(ann):
    assert (REMINDER in ann.get("/").text, REMINDER in client_of().get("/").text) == (True, False)
    Authenticator().add(ann)
    assert REMINDER not in ann.get("/").text

    moved = Client(headers={"host": "club.test"})
    moved.force_login(Player.objects.get(), KEY)
    assert REMINDER in moved.get("/").text
    assert "Works only at localhost" in moved.get("/key").text

    ann.post("/key/passkey/remove", {"passkey": Passkey.objects.get().pk})
    assert REMINDER in ann.get("/").text
    ann.post("/key/code/saved")
    assert REMINDER not in ann.get("/").text + moved.get("/").text


def test_a_banned_player_can_still_save_and_restore_their_key(ann):
    Player.objects.update(status=Player.Status.BANNED)
    device = Authenticator()
    assert [device.add(ann).status_code, device.use(ann).status_code] == [200, 200]


def test_the_download_lists_passkeys_and_closing_removes_all_that_was_kept(device, ann):
    ann.post("/key/code/saved")
    ann.post("/key/handover", {"ticket": "0" * 64, "locked_key": LOCKED})
    data = ann.get("/key/data.json").json()
    assert [(row["site"], row["locked_key"]) for row in data["passkeys"]] == [("localhost", LOCKED)]
    assert len(data["recovery_code_saved"]) == 1
    kept = (Passkey, SavedCode, Handover)
    assert [model.objects.count() for model in kept] == [1, 1, 1]
    ann.post("/key/close")
    assert [model.objects.count() for model in kept] == [0, 0, 0]

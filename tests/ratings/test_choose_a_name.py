import pytest
from django.contrib.auth import authenticate
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import IntegrityError

from ratings.models import Player
from tests.factories import PlayerFactory

pytestmark = pytest.mark.django_db


def refusal(name):
    with pytest.raises(ValidationError) as caught:
        PlayerFactory.build(name=name).full_clean()
    [message] = caught.value.message_dict["name"]
    return message


@pytest.mark.parametrize(
    "name", ["Zoë", "王", "Μαρία", "Дмитрий", "علی\u200cرضا", "अर्जुन", "O'Neil", "Abbot", "Botond", "Ann 🎲"]
)
def test_names_in_any_script_are_welcome(name):
    player = PlayerFactory.build(name=f"  {name} ")
    player.full_clean()
    assert player.name == name


@pytest.mark.parametrize(
    ("taken", "wanted"),
    [
        ("Alice", "ALICE"),
        ("Alice", "Аlice"),
        ("Alice", "AIice"),
        ("Alice", "A1ice"),
        ("alice", "АLICE"),
        ("Alice", "Ａｌｉｃｅ"),
        ("Bob", "B0b"),
        ("BOB", "ВОВ"),
        ("Вова", "вова"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("Tom", "Torn"),
        ("Zoë", "Zoe\u0308"),
        ("Ann Lee", "Ann \u00a0Lee"),
        ("Straße", "STRASSE"),
    ],
)
def test_a_name_is_taken_in_every_case_and_look_alike_form(taken, wanted):
    PlayerFactory(name=taken)
    assert refusal(wanted) in ("That name is taken.", f"That name looks too much like “{taken}”.")
    with pytest.raises(IntegrityError):
        PlayerFactory(name=wanted)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("   ", "Choose a name"),
        ("x" * 25, "at most 24"),
        ("An\u200bn", "U+200B"),
        ("An\u200dn", "U+200D"),
        ("\u202eAnn", "U+202E"),
        ("Ann\0", "U+0000"),
        ("Ann\ud800", "U+D800"),
        ("Ann\u3164", "U+3164"),
        ("...", "letter or digit"),
        ("Ann ⏳", "hourglass"),
        ("YOU", "calls each player"),
        ("Z" + "\u0336" * 9, "accents"),
        ("Guest 4F2A7C", "guest"),
        ("guest12", "guest"),
        ("Guеst 1", "guest"),
        ("B0T 3", "bot"),
        ("Ann (bot)", "bot"),
    ],
)
def test_a_refusal_names_its_cause(name, cause):
    assert cause in refusal(name)


def test_a_guest_becomes_verified_on_the_same_row():
    player = Player.objects.create_guest()
    player.full_clean()
    assert (player.is_guest, player.has_usable_password(), player.get_absolute_url()) == (True, False, "")

    player.pub = "ab" * 32
    with pytest.raises(ValidationError, match="guest"):
        player.full_clean()
    player.name = "Ann"
    player.full_clean()
    player.save(update_fields=["name", "pub"])
    assert player.get_absolute_url() == "/player/" + "ab" * 32
    assert refusal("ANN") == "That name is taken."


def test_createsuperuser_makes_staff_with_a_password(monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "a long password")
    call_command("createsuperuser", "--noinput", "--name", "Keeper", verbosity=0)
    keeper = authenticate(username="keeper", password="a long password")
    assert (keeper.is_superuser, keeper.verified, keeper.is_guest) == (True, False, False)

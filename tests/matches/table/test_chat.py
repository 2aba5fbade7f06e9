import pytest

from tests.factories import PlayerFactory
from tests.matches.table.sitting import Sitting

pytestmark = pytest.mark.django_db


@pytest.fixture
def chat(client):
    sitting = Sitting()

    def as_seat(seat, path="", **fields):
        client.force_login(PlayerFactory() if seat is None else sitting.players[seat])
        address = f"/match/{sitting.match.id}/chat{path}"
        return client.post(address, fields) if path else client.get(address)

    return as_seat


def test_a_line_reaches_the_opponent_as_text(chat):
    chat(0, "/say", text="<b>good luck</b>")
    assert "&lt;b&gt;good luck" in chat(1).text


def test_spectators_can_neither_read_nor_write(chat):
    assert [chat(None).status_code, chat(None, "/say", text="play 24/18").status_code] == [404, 404]


def test_muting_hides_the_others_lines_until_it_is_undone(chat):
    chat(1, "/mute", muted="on")
    chat(0, "/say", text="rigged!")
    assert "rigged" not in chat(1).text
    assert "rigged" in chat(1, "/mute").text


@pytest.mark.parametrize(("text", "why"), [("x" * 301, "at most 300"), ("a\0b", "Null characters")])
def test_a_bad_line_is_refused_with_the_cause(chat, text, why):
    assert why in chat(0, "/say", text=text).text
    assert "<b>" not in chat(1).text

import msgspec
import pytest

from matches.display.view import view_of
from matches.display.viewer import Viewer
from matches.play.snapshots import read_snapshot
from matches.table.messages import Suggest
from tests.factories import PlayerFactory
from tests.matches.table.sitting import Sitting, with_key

pytestmark = pytest.mark.usefixtures("time")


def seen_by(sitting, player=None):
    viewer = Viewer.of(sitting.row, player and player.pk)
    return msgspec.json.encode(view_of(read_snapshot(sitting.match.id), viewer, 0)).decode()


def test_the_view_has_the_whole_position_but_no_markup_sentence_or_hidden_link():
    sitting = Sitting(clock="none").begin().play_one()
    [hidden] = [seat.link for seat in sitting.table.seats if seat.link]
    text = seen_by(sitting, sitting.players[sitting.to_act])
    view = msgspec.json.decode(text)
    assert view["match"] == msgspec.json.decode(msgspec.json.encode(sitting.table.match))
    assert ("roll" in view["choices"], view["deadline"]) == (True, ["move", 600_000])
    assert [part for part in ("<", " ", hidden) if part in text] == []


def test_a_seat_says_who_plays_it():
    sitting = Sitting([[with_key()], [PlayerFactory(bot=True)]])
    view = msgspec.json.decode(seen_by(sitting))
    assert [seat["played_by"] for seat in view["seats"]] == ["person", "bot"]
    assert [seat.played_by for seat in sitting.row.seats.all()] == ["person", "bot"]


def test_only_its_own_side_sees_a_suggestion():
    sitting = Sitting([[with_key(), with_key()], [with_key(), with_key()]]).begin()
    captain = sitting.to_act
    sitting.send(Suggest(captain + 1, sitting.seats[captain].decide(sitting.log).moves))
    views = [msgspec.json.decode(seen_by(sitting, player)) for player in (*sitting.players, None)]
    seeing = [n for n, view in enumerate(views) if any(seat["suggestion"] for seat in view["seats"])]
    assert seeing == [captain, captain + 1]

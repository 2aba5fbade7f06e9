import pytest

from matches.backgammon import OutOfTurn
from matches.display.frames import frame
from matches.display.viewer import Viewer
from matches.fairness import events
from matches.fairness.record import verify_record
from matches.play.snapshots import read_snapshot
from matches.table.messages import Suggest
from ratings.models import Entry
from tests.matches.table.sitting import Sitting, with_key

pytestmark = pytest.mark.django_db


@pytest.fixture
def doubles():
    return Sitting([[with_key(), with_key()], [with_key(), with_key()]], length=5).begin()


def test_the_captaincy_rotates_each_game_and_the_record_verifies(doubles):
    assert doubles.log.captains == (0, 2)
    assert doubles.give_up_game().play_one().log.captains == (1, 3)
    assert doubles.give_up_game().play_one().log.captains == (0, 2)
    verify_record(doubles.play_until().record)
    assert Entry.objects.filter(won=True, rating_after__gt=1500).count() == 2


def test_only_the_captain_acts(doubles):
    play = doubles.seats[doubles.to_act].decide(doubles.log)
    for action in (play, events.Resign()):
        with pytest.raises(OutOfTurn, match="captain"):
            doubles.do(doubles.to_act + 1, action)


def test_only_the_captains_connection_counts(time, doubles):
    doubles.depart(doubles.to_act + 1)
    time.passes(100)
    assert not doubles.table.over


def test_a_suggestion_is_seen_by_its_own_side_alone_and_never_logged(doubles):
    captain, before = doubles.to_act, doubles.log
    doubles.send(Suggest(captain + 1, doubles.seats[captain].decide(before).moves))

    def suggestions(player_id):
        shown = frame(read_snapshot(doubles.match.id), Viewer.of(doubles.match, player_id), 0)
        return [suggestion["from"] for suggestion in (shown["turn"] or {}).get("suggestions", [])]

    partner = [doubles.players[captain + 1].name]
    assert [suggestions(player.pk) for player in doubles.players] == [
        partner if seat in (captain, captain + 1) else [] for seat in range(4)
    ]
    assert suggestions(None) == []
    assert doubles.log == before
    assert not any(place.suggestion for place in doubles.play_one().table.seats)

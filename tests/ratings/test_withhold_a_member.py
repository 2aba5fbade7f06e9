from ratings.jobs import run_due
from ratings.leaderboard.board import Board
from ratings.leaderboard.search import Search
from ratings.models import Ladder, Member
from ratings.results.amending import recompute, withhold
from ratings.sentences import Note
from tests.factories import PlayerFactory, duel


def listed():
    board = Board(Ladder.objects.online())
    rows = board.rows(0, 10)
    assert list(board.ranks(rows).values()) == list(range(1, board.size + 1))
    return [row.member.player.name for row in rows]


def test_a_withheld_member_is_rated_but_has_no_rank(db, client):
    ann, bo, ladder = PlayerFactory(name="Ann"), PlayerFactory(name="Bo"), Ladder.objects.online()
    for _ in range(3):
        duel(ann, bo)
    withhold(Member.of(ann, ladder), True)
    duel(ann, bo)
    recompute(ladder, Note.BY_ADMIN())
    run_due()

    assert listed() == ["Bo"]
    assert Board(ladder).search(Search(ladder, "ann"), 0, 10) == []
    assert Member.of(ann, ladder).standing.games == 4
    assert "until a moderator has looked" in client.get(ann.get_absolute_url()).text

    withhold(Member.of(ann, ladder), False)
    assert listed() == ["Ann", "Bo"]

import random

import pytest
from django.utils import timezone

from ratings.leaderboard import search
from ratings.leaderboard.board import Board
from ratings.models import Ladder
from ratings.results.recording import record_result
from ratings.views import leaderboard
from tests.factories import LadderFactory, MemberFactory, PlayerFactory, duel
from tests.ratings.league import line_up
from tests.ratings.reading import listed

pytestmark = pytest.mark.django_db


@pytest.fixture
def trio():
    """Cy has the highest rating, but Ann has proved more."""
    ann, bo, cy = (PlayerFactory(name=name) for name in ("Ann", "Bø", "Cy"))
    for _ in range(4):
        duel(bo, ann)
        duel(ann, bo)
    duel(cy, bo, length=3)
    duel(ann, bo)
    return ann, bo, cy


def test_it_sorts_by_conservative_and_lists_those_with_three_games(client, trio):
    page = client.get("/leaderboard")
    assert listed(page) == [("1", "Ann"), ("2", "Bø")]
    assert "1 player has fewer than 3 matches" in page.text
    assert f'data-watch="ladder:{Ladder.objects.online().pk}' in page.text
    assert Board(Ladder.objects.online(), "rating", 1).rows(0, 1)[0].member.player.name == "Cy"
    names = [name for _, name in listed(client.get("/leaderboard?minGames=1"))]
    assert names.index("Ann") < names.index("Cy")


def test_a_search_keeps_ranks_and_finds_the_unlisted(client, trio):
    assert listed(client.get("/leaderboard", {"q": " bØ"})) == [("2", "Bø")]
    assert listed(client.get("/leaderboard", {"q": "cy"})) == [("–", "Cy")]
    assert listed(client.get("/leaderboard", {"q": "%"})) == []
    assert "<x>" not in client.get("/leaderboard", {"q": "<x>"}).text


def test_a_search_stops_after_a_few_pages(client, monkeypatch):
    monkeypatch.setattr(leaderboard, "FOUND_PAGE", 1)
    monkeypatch.setattr(leaderboard, "FOUND_PAGES", 2)
    for _ in range(2):
        duel(*PlayerFactory.create_batch(2))
    first, last = (client.get(f"/leaderboard?q=player&minGames=1&page={page}") for page in (1, 99))
    assert [rank for rank, _ in listed(first) + listed(last)] == ["1", "2"]
    assert [('rel="next"' in page.text, "Type more" in page.text) for page in (first, last)] == [
        (True, False),
        (False, True),
    ]


def test_paging(client, trio, monkeypatch):
    monkeypatch.setattr(leaderboard, "PAGE", 1)
    assert 'href="?page=2"' in client.get("/leaderboard").text
    assert listed(client.get("/leaderboard?page=2")) == [("2", "Bø")]
    assert listed(client.get("/leaderboard?page=99")) == [("2", "Bø")]


@pytest.mark.parametrize("query", ["page=x", "page=-1", "minGames=" + "9" * 30, "q=%00"])
def test_a_mangled_address_shows_the_first_page(client, trio, query):
    assert listed(client.get(f"/leaderboard?{query}"))[0] == ("1", "Ann")


def test_an_empty_leaderboard_says_what_to_do(client):
    assert "Play the first one" in client.get("/leaderboard").text


def test_the_hourglass_goes_with_the_fifteenth_game(client):
    ann, bo = PlayerFactory.create_batch(2)
    for _ in range(14):
        duel(ann, bo)
    assert client.get("/leaderboard").text.count("14/15") == 2
    assert "⏳ Prior Calibration (14/15)" in client.get(ann.get_absolute_url()).text
    duel(ann, bo)
    assert "⏳" not in client.get("/leaderboard").text + client.get(ann.get_absolute_url()).text


@pytest.mark.parametrize("few", [2, 500])
def test_pages_ranks_and_searches_agree_with_a_plain_sort(few, monkeypatch):
    monkeypatch.setattr(search, "FEW_MATCHES", few)
    rng, ladder = random.Random(0), LadderFactory(overrides={"start_rd": 50})
    members = MemberFactory.create_batch(40, ladder=ladder)
    for _ in range(40):
        record_result(ladder, line_up(rng, members[:34]), length=1, at=timezone.now())
    for winner, loser in zip(members[34:37], members[37:], strict=True):
        duel(winner, loser, ladder=ladder)
    for sort in "rating", "conservative":
        everyone = sorted(ladder.standings.all(), key=lambda each: (-getattr(each, sort), each.pk))
        for games in 0, 2, 3, 4:
            board, expected = Board(ladder, sort, games), [each for each in everyone if each.games >= games]
            assert board.size == len(expected)
            assert board.ranks(everyone) == {each.pk: rank for rank, each in enumerate(expected, 1)}
            assert [board.rank_of(each) for each in expected] == [
                (n + 1, board.size) for n in range(board.size)
            ]
            for offset in range(0, 45, 4):
                assert board.rows(offset, 5) == expected[offset : offset + 5]
        assert board.search(search.Search(ladder, "EMBER"), 3, 5) == everyone[3:8]
        assert board.search(search.Search(ladder, "MEM", inside=False), 3, 5) == everyone[3:8]


def test_a_club_has_the_same_pages_and_keeps_to_itself(client, trio):
    club = LadderFactory(slug="kent", preset="glickod")
    di, ed = (MemberFactory(ladder=club, name=name) for name in ("Di", "Ed"))
    duel(di, ed, ladder=club)
    assert listed(client.get("/ladders/kent?minGames=1")) == [("1", "Di"), ("2", "Ed")]
    assert listed(client.get("/leaderboard?q=Di")) == []
    assert di.get_absolute_url() in client.get("/ladders/kent/matches").text
    assert "Prior Calibration (1/15)" in client.get(di.get_absolute_url()).text
    assert "1 January" in client.get("/ladders/kent/ratings").text
    assert client.get("/ladders/nowhere").status_code == 404

import pytest

from matches.backgammon import MONEY, Cube, Step, Win
from matches.backgammon.history import Act
from matches.backgammon.transcripts import read_transcript, write_transcript
from tests.matches.backgammon.transcripts.samples import LOOSE, OPENING, game, plays, transcript

DROP = [("31: 8/5 6/5", " Doubles => 2"), (" Drops", " Wins 1 point")]


def read(*games, **header):
    history = read_transcript(transcript(*games, **header))
    again = read_transcript(write_transcript(history))
    assert (again.score, again.winner, plays(again)) == (history.score, history.winner, plays(history))
    return history


@pytest.mark.parametrize(
    ("written", "steps"),
    [
        ("62: 13/5", [(13, 11, False), (11, 5, False)]),
        ("26: 13/7*/5", [(13, 7, True), (7, 5, False)]),
        ("62: 7/5 13/7", [(13, 7, True), (7, 5, False)]),
        ("62: 13/5*", [(13, 7, True), (7, 5, False)]),
        ("6-2: 13-7*, 7-5!", [(13, 7, True), (7, 5, False)]),
        ("66: 24/18 (2) 13/7*(2)", [(24, 18, False), (24, 18, False), (13, 7, True), (13, 7, False)]),
        ("33: 24/15* 6/3", [(24, 21, False), (21, 18, False), (18, 15, True), (6, 3, False)]),
    ],
)
def test_ways_to_write_a_play(written, steps):
    *_, turn = read(game([*LOOSE, (written, "")])).turns()
    assert turn.steps == tuple(Step(*step) for step in steps)


def test_a_chain_from_the_bar():
    *_, turn = read(game([("41: 13/9 24/23", "64: 24/20 8/2*"), ("54: Bar/21/16", "")])).turns()
    assert turn.steps == (Step(25, 21), Step(21, 16))


def test_opengammon():
    history = read_transcript(
        '; [Site "OpenGammon"]\n\n0 point match\n\nGame 1\nann: 0              bo: 0\n'
        "  1)                             13: 8/5 6/5\n"
        "  2) 24: 8/4 6/4                 Resigned Game\n"
        "                                 Wins 2 points\n\n"
        "Game 2\nann: 0              bo: 2\n  1)      \n\n"
        "Game 3\nann: 0              bo: 2\n  1)      \n   Wins 3 points\n"
    )
    assert (history.names, history.length, len(history.games)) == (("ann", "bo"), 0, 3)
    assert (history.score, history.winner) == ((3, 2), 0)


@pytest.mark.parametrize(
    ("ending", "score"),
    [
        ([("Resigns", "")], (0, 1)),
        ([("Resigns", "Wins 2 points")], (0, 2)),
        ([("", "Resign gammon")], (2, 0)),
        ([("Resigns match", "")], (0, 5)),
        ([("00: ????", "Wins 3 point")], (0, 3)),
        ([("65: ???", "Wins 4016 point")], (0, 5)),
        ([("65:", "Wins 1 point")], (0, 1)),
        ([("65: 24/18", "Wins 1 point")], (0, 1)),
        ([("Wins 2 points", "")], (2, 0)),
        ([("Doubles ==> 2", "Passes")], (1, 0)),
        ([("Doubles => 2", "Losses 1 point"), ("Wins 1 point", "")], (1, 0)),
        ([("Doubles => 2", "Accepts"), ("Losses 5 point", "Wins 5 point and the match")], (0, 5)),
        ([("65: 24/18", "")], (0, 0)),
        ([("Doubles => 2", "")], (0, 0)),
    ],
)
def test_ways_to_end_a_game(ending, score):
    assert read(game(OPENING + ending)).score == score


def test_a_match_can_be_awarded_short_of_its_length():
    history = read(game([*OPENING, ("Wins 1 point and the match", "")]))
    assert (history.score, history.winner) == ((1, 0), 0)


def test_the_next_score_line_supplies_a_missing_result():
    history = read(game(OPENING), game(DROP, 2, (2, 0)))
    assert (history.games[0].end.game.result.win, history.score) == (Win.GAMMON, (2, 1))


def test_a_dead_cube_can_be_doubled():
    rows = [*OPENING, ("Doubles => 2", "Takes"), ("Wins 2 points", "")]
    assert read(game(rows), length=1).score == (1, 0)


@pytest.mark.parametrize("tags", [{}, {"Crawford": "Off"}])
def test_a_match_without_the_crawford_rule(tags):
    history = read(game(DROP), game(DROP, 2, (0, 1)), length=2, **tags)
    assert (history.score, history.games[1].start.crawford) == ((0, 2), False)


def test_an_excerpt_of_a_long_match():
    resigned = [*OPENING, ("Wins 1 point", "")]
    games = game(DROP, 9, (11, 20)), game(resigned, 15, (12, 32)), game(DROP, 16, (13, 32))
    history = read(*games, length=33, Crawford="On")
    assert [game.start.crawford for game in history.games] == [False, True, False]
    assert (history.score, history.winner) == ((13, 33), 1)


@pytest.mark.parametrize(
    ("answers", "cube"),
    [
        ([("52: 13/6", "")], Cube(4, 1)),
        ([("Takes", ""), ("52: 13/6", "")], Cube(4, 1)),
        ([("Raccoons => 8", ""), ("52: 13/6", "")], Cube(8, 1)),
    ],
)
def test_beavers(answers, cube):
    history = read(game([*OPENING, ("Doubles => 2", "Beavers => 4"), *answers]), length=0)
    assert history.games[0].end.game.cube == cube
    assert [turn.act for turn in history.turns()][4:6] == [Act.DOUBLE, Act.BEAVER]


def test_a_dropped_beaver():
    assert read(game([*OPENING, ("Doubles => 2", "Beavers => 4"), ("Drops", "")]), length=0).score == (0, 2)


def test_ratings_after_names_and_columns_that_change_places():
    first, second = ("ann,1666", "bo,1701.5"), ("bo,1701.5", "ann,1666")
    history = read(game(DROP, names=first), game(DROP, 2, (1, 0), second))
    assert (history.names, history.score) == (("ann", "bo"), (1, 1))


def test_remarks_tabs_and_capitals():
    history = read_transcript(
        "+-------+\n| Final |\n+-------+\n 3 Point Match\n\nGAME 1\nAnn Lee : 0\tBo : 0\n"
        "1)\t\t31: 8/5 6/5\n; a bold double\n2)\tDOUBLES => 2\tDROPS\n\tWINS 1 POINT\n\x1a"
    )
    assert (history.names, history.score) == (("Ann Lee", "Bo"), (1, 0))


@pytest.mark.parametrize(
    ("site", "length", "last_row", "read_as", "winner"),
    [
        ("BackgammonGalaxy", 16, (" Wins 1 point", ""), MONEY, 0),
        ("BackgammonGalaxy", 2, (" Losses 2 point", "Wins 2 point and the match"), MONEY, 1),
        ("BackgammonGalaxy", 16, (" Losses 16 point", "Wins 16 point and the match"), 16, 1),
        ("BackgammonGalaxy", 16, ("61: 13/7 8/7", ""), 16, None),
        ("BackgammonGalaxy", 7, (" Wins 1 point", ""), 7, None),
        ("Our club", 16, (" Wins 1 point", ""), 16, None),
    ],
)
def test_galaxy_writes_a_money_games_limit_as_its_length(site, length, last_row, read_as, winner):
    history = read_transcript(transcript(game([*OPENING, last_row]), length=length, Site=site))
    assert (history.length, history.winner) == (read_as, winner)


@pytest.mark.parametrize(
    ("result", "score"), [("Losses 1 point" + " " * 47 + "Wins", (0, 1)), ("Wins", (1, 0))]
)
def test_galaxy_runs_a_result_on_after_a_play_in_the_left_column(result, score):
    rows = [*OPENING, ("61: 13/7 8/7", f"  2)  {result} 1 point and the match")]
    history = read_transcript(transcript(game(rows), length=1))
    assert (history.score, len(plays(history))) == (score, 3)

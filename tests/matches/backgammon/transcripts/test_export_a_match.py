import re
from functools import cache
from random import Random

from matches.backgammon import Match
from matches.backgammon.history import Act, History
from matches.backgammon.transcripts import read_transcript, write_transcript
from matches.backgammon.transcripts.writer import column_name
from tests import needs
from tests.matches.backgammon.transcripts.gnubg import ask_gnubg
from tests.matches.backgammon.transcripts.random_matches import random_history
from tests.matches.backgammon.transcripts.samples import OPENING, game, plays, transcript

AWKWARD_NAMES = [
    ("Ann : 3", "Game 2"),
    ("; Bo", "#1) 31: Wins"),
    ('O"Neil"]', "Lee,1999"),
    ("山田太郎" * 6, "Zoë 😀☃"),
    ("7 point match", "%s%n%d"),
    (":::", "Ann + Bo + a third partner with a long name"),
    ("Twin", "Twin"),
    ("Game 1", "42"),
]


@cache
def histories():
    return [random_history(Random(seed), AWKWARD_NAMES[seed % len(AWKWARD_NAMES)]) for seed in range(64)]


def lasting(history):
    """What a transcript keeps. Declined resignations are lost, and so is which die came first."""
    passing = (Act.ROLL, Act.OFFER_RESIGNATION, Act.DECLINE_RESIGNATION)
    turns = [
        (turn.side, turn.act, sorted(turn.dice or ()), turn.steps, turn.after.score, turn.after.game.cube)
        for turn in history.turns()
        if turn.act not in passing
    ]
    return history.names, history.winner, [game.start for game in history.games], turns


def imported(folder, exported):
    for number, history in enumerate(exported):
        (folder / f"{number}.mat").write_text(write_transcript(history), encoding="utf-8")
    scripts = [[f"import mat {folder}/{number}.mat", "show score"] for number in range(len(exported))]
    games = "[game['game'] for game in gnubg.match(analysis=0, boards=0)['games']]"
    moves, output = ask_gnubg(folder, scripts, f"sum(m['action'] == 'move' for g in {games} for m in g)")
    assert not re.search("WARNING|Unrecognised|doesn't follow", output)
    return zip(
        exported, moves, re.findall(r"The score .* is: (.*) \((?:match to|money)", output), strict=True
    )


def test_random_matches_come_back_the_same():
    for history in histories():
        assert lasting(read_transcript(write_transcript(history).encode())) == lasting(history)


@needs.gnubg
def test_gnubg_imports_random_matches_to_the_same_score(tmp_path):
    assert {turn.act for history in histories() for turn in history.turns()} == set(Act) - {Act.BEAVER}
    for history, moves, shown in imported(tmp_path, histories()):
        left, right = (re.escape(column_name(name, side)) for side, name in enumerate(history.names))
        score = map(int, re.fullmatch(rf"{left} (\d+), {right} (\d+)", shown).groups())
        assert tuple(min(points, history.length or points) for points in score) == history.score
        # It plays a last, forced roll by itself.
        assert 0 <= moves - len(plays(history)) <= len(history.games)


@needs.gnubg
def test_gnubg_reaches_the_score_after_rare_endings(tmp_path):
    gammon = next(
        history
        for history in (random_history(Random(seed), length=0, give_up=0) for seed in range(999))
        if history.games[0].end.game.cube.owner is None
        and (result := history.games[0].end.game.result).how == "borne off"
        and result.points > 1
    )
    won = next(
        h
        for h in (random_history(Random(seed), length=1, give_up=0) for seed in range(99))
        if h.games[0].turns[-1].act is Act.PLAY
    )
    *turns, last = won.games[0].turns
    states = [won.games[0].start, *(turn.after for turn in turns), last.before.concede(last.side)]
    flagged_with_the_winning_roll = History.of(won.names, states, forfeited=True)
    before_any_roll = History.of(won.names, [Match(25), Match(25).concede(0)])
    rows = [*OPENING, ("Doubles => 2", "Beavers => 4"), ("52: 13/6", "Wins 8 points")]
    beavered = read_transcript(transcript(game(rows), length=0))
    rare = [gammon, flagged_with_the_winning_roll, before_any_roll, beavered]
    for history, _, shown in imported(tmp_path, rare):
        assert shown == "Ann {}, Bo {}".format(*history.score)
        assert lasting(read_transcript(write_transcript(history))) == lasting(history)


def test_the_jacoby_rule_is_recognised_without_its_tag():
    history = next(
        history
        for history in (random_history(Random(seed), length=0, give_up=0) for seed in range(999))
        if (result := history.games[0].end.game.result).points < result.win and result.how == "borne off"
    )
    untagged = write_transcript(history).replace('; [Jacoby "On"]', "")
    assert lasting(read_transcript(untagged)) == lasting(history)


def test_names_and_tags_cannot_add_lines():
    history = History.of(("Ann\n Game 9", "Bo\r\x1b"), [Match(3)])
    text = write_transcript(history, {"Site": "Club\n9 point match"})
    assert '; [Site "Club 9 point match"]' in text
    again = read_transcript(text)
    assert (again.names, again.length, len(again.games)) == (("Ann Game 9", "Bo"), 3, 1)

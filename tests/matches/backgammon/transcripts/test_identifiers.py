from dataclasses import replace
from random import Random

from matches.backgammon import Cube, Match, Phase
from matches.backgammon.history import Act
from matches.backgammon.identifiers import gnubg_id, xgid
from matches.backgammon.transcripts import write_transcript
from tests import needs
from tests.matches.backgammon.transcripts.gnubg import ask_gnubg
from tests.matches.backgammon.transcripts.random_matches import random_history

LIVE = (Phase.ROLL, Phase.PLAY, Phase.DOUBLED)


def from_the_bottom(match):
    """The same position with side 1 on turn, which is where gnubg seats an XGID's lower player."""
    game = match.game
    if game.phase is Phase.DOUBLED:
        # It can't set up an offered double, and steps back to the decision.
        game = replace(game, phase=Phase.ROLL)
    if game.turn:
        return replace(match, game=game)
    cube = Cube(game.cube.value, None if game.cube.owner is None else 1 - game.cube.owner)
    return replace(match, score=match.score[::-1], game=replace(game, turn=1, cube=cube))


@needs.gnubg
def test_gnubg_reads_our_xgid_as_our_gnubg_id(tmp_path):
    rng = Random(2)
    matches = [t.after for _ in range(30) for t in random_history(rng).turns() if t.after.game.phase in LIVE]
    matches = rng.sample(matches, 300) + [match for match in matches if match.game.phase is Phase.DOUBLED]
    assert any(match.crawford for match in matches)
    scripts = [[f"set xgid {xgid(match)}"] for match in matches]
    answers, _ = ask_gnubg(tmp_path, scripts, "gnubg.gnubgid()")
    assert answers == [gnubg_id(from_the_bottom(match)) for match in matches]


@needs.gnubg
def test_gnubg_gives_the_same_id_after_importing_the_match_so_far(tmp_path):
    rng, scripts, expected = Random(3), [], []
    for number in range(60):
        history = random_history(rng, length=7, give_up=0)
        *earlier, game = history.games[: rng.randint(1, len(history.games))]
        stops = [at for at, turn in enumerate(game.turns, 1) if turn.act in (Act.PLAY, Act.DOUBLE, Act.TAKE)]
        stops = [at for at in stops if game.turns[at - 1].after.game.phase in LIVE]
        if not stops:
            continue
        doubles = [at for at in stops if game.turns[at - 1].act is Act.DOUBLE]
        game = replace(
            game, turns=game.turns[: rng.choice(doubles if doubles and number % 3 == 0 else stops)]
        )
        (tmp_path / f"{number}.mat").write_text(write_transcript(replace(history, games=(*earlier, game))))
        scripts.append([f"import mat {tmp_path}/{number}.mat"])
        expected.append(gnubg_id(game.end))
    assert ask_gnubg(tmp_path, scripts, "gnubg.gnubgid()")[0] == expected


def test_every_state_has_identifiers():
    for seed in range(10):
        for match in (Match(99_998), *(turn.after for turn in random_history(Random(seed)).turns())):
            assert [len(part) for part in gnubg_id(match).split(":")] == [14, 12]
            assert len(xgid(match).split(":")[0]) == len("XGID=") + 26

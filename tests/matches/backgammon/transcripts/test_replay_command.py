import json
import os
import subprocess
import sys

import pytest

from tests.matches.backgammon.transcripts.samples import OPENING, game, transcript
from tests.needs import ROOT


@pytest.fixture
def replay(tmp_path):
    (tmp_path / "good.mat").write_text(transcript(game([*OPENING, ("Wins 3 points", "")]), length=2))
    (tmp_path / "illegal.mat").write_text(transcript(game([*OPENING, ("52: 13/8 13/10", "21: 13/10")])))

    def run(*arguments, **variables):
        command = [sys.executable, ROOT / "manage.py", "replay", *arguments]
        environment = os.environ | variables | {"GAMMONCHAIN_DATA": str(tmp_path / "data")}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert not (tmp_path / "data").exists()
        return done

    return run


def test_bad_files_are_named_and_the_rest_still_replay(replay):
    done = replay("--json", "illegal.mat", "missing.mat", "good.mat")
    assert json.loads(done.stdout) == {"file": "good.mat", "length": 2, "games": 1, "score": [2, 0]}
    illegal, missing, total = done.stderr.splitlines()
    assert illegal.startswith("illegal.mat: Game 1, move 2")
    assert illegal.endswith("use --as-played.")
    assert missing == "missing.mat: No such file or directory"
    assert "2 of 3 files" in total
    assert done.returncode == 1


def test_the_summary_lists_illegal_plays_that_stood(replay):
    done = replay("--as-played", "good.mat", "illegal.mat")
    assert done.stdout.splitlines() == [
        "good.mat: Ann 2, Bo 0 (2-point match, 1 game)",
        "illegal.mat: Ann 0, Bo 0 (5-point match, 1 game, unfinished)",
        '  Game 1, move 2 (line 7), Ann, "52: 13/8 13/10": Illegal play. '
        "No die moves a checker from 13 to 10.",
    ]
    assert (done.returncode, done.stderr) == (0, "")


def test_a_name_that_the_terminal_cannot_show(replay, tmp_path):
    (tmp_path / "zoe.mat").write_bytes(transcript(game(OPENING, names=("Zoë", "Bo"))).encode("cp1252"))
    assert replay("zoe.mat", PYTHONIOENCODING="ascii").stdout.startswith("zoe.mat: Zo\\xeb 0, Bo 0")

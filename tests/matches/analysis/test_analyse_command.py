import json
import os
import re
import subprocess

import pytest

from matches.records.chain import record_of
from tests import needs
from tests.harness.site import COMMAND
from tests.matches.analysis.played import BLUNDERS, resigned

pytestmark = needs.engine


def analyse(folder, content, *options):
    (folder / "match").write_bytes(content)
    environment = {**os.environ, "GAMMONCHAIN_DATA": str(folder / "data")}
    done = subprocess.run(
        [*COMMAND, "analyse", folder / "match", *options], capture_output=True, text=True, env=environment
    )
    assert not (folder / "data").exists()
    assert "Traceback" not in done.stderr
    return done


def test_a_transcript_is_graded(tmp_path):
    found = json.loads(analyse(tmp_path, BLUNDERS.encode(), "--json").stdout)
    assert [(it["name"], it["blunders"]) for it in found["players"]] == [("Ann", 2), ("Bo", 2)]
    assert [it["best"] for it in found["mistakes"] if it["side"] == 0] == ["8/5 6/5", "No double"]
    assert found["players"][0]["luck"] > 0
    assert "Game 1: 3-1 6/5 6/3 loses 0." in analyse(tmp_path, BLUNDERS.encode()).stdout


@pytest.mark.django_db
def test_a_record_is_verified_and_graded(tmp_path):
    sitting = resigned()
    record = record_of(sitting.row)
    players = json.loads(analyse(tmp_path, record, "--json").stdout)["players"]
    assert [it["name"] for it in players] == [player.pub[:8] for player in sitting.players]
    assert all(it["decisions"] for it in players)
    resaved = analyse(tmp_path, record.decode().encode("utf-16"), "--json")
    assert json.loads(resaved.stdout)["players"] == players
    forged = analyse(tmp_path, record.replace(b'"winner":1', b'"winner":0'))
    assert (forged.returncode, "The result is not what the events lead to" in forged.stderr) == (1, True)


def test_an_illegal_play_is_named(tmp_path):
    illegal = BLUNDERS.replace("6/3 6/5", "6/2 6/5").encode()
    refused = analyse(tmp_path, illegal, "--json")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "Game 1, move 1" in refused.stderr
    assert analyse(tmp_path, illegal, "--as-played").returncode == 0


def test_a_match_too_long_for_the_engine_is_refused_in_words(tmp_path):
    refused = analyse(tmp_path, re.sub(r"\d+ point match", "27 point match", BLUNDERS).encode())
    assert refused.returncode == 1
    assert "The engine can analyse matches of up to 25 points." in refused.stderr

import csv
import re

import pytest

from matches.backgammon import MONEY
from matches.backgammon.transcripts import BadTranscript, read_transcript, write_transcript
from tests import needs
from tests.matches.backgammon.transcripts.samples import plays

pytestmark = needs.outside_data
FOLDER = needs.OUTSIDE_DATA / "transcripts"
# The table gives their limits as lengths, as the files do.
GALAXY_MONEY_GAMES = {f"galaxy-{number:02}.txt" for number in (3, 7, 8, 9, 11, 14)}
SAVED = {
    "as it came": lambda text: text.encode(),
    "Windows-1252, CRLF": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16, CR": lambda text: text.replace("\n", "\r").encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "byte-order mark, doubled CR": lambda text: text.replace("\n", "\r\r\n").encode("utf-8-sig"),
    "no-break spaces": lambda text: text.replace("  ", "\xa0\xa0").encode(),
    "pasted from a page": lambda text: re.sub(r"(?m)^ ", "", re.sub(" +", " ", text)),
}


@pytest.mark.parametrize("saved", SAVED)
def test_every_file_replays_to_its_score(saved):
    rows = list(csv.DictReader((FOLDER / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) >= 26
    for row in rows:
        file = FOLDER / row["file"]
        source = file.read_bytes() if saved == "as it came" else SAVED[saved](file.read_text("utf-8-sig"))
        if (saved, row["file"]) == ("pasted from a page", "gnubg-01.mat"):
            # Only the column says who won its last game, which was resigned.
            with pytest.raises(BadTranscript, match="lost their spacing"):
                read_transcript(source)
            continue
        history = read_transcript(source)
        expected = [int(row[column]) for column in ("length", "games", "left", "right")]
        if row["file"] in GALAXY_MONEY_GAMES:
            expected[0] = MONEY
        assert [history.length, len(history.games), *history.score] == expected, row["file"]
        assert history.names[0].startswith("Whité" if "xg" in row["file"] else "Whit")


def test_merged_steps_give_the_same_positions_as_single_ones():
    single, merged = (read_transcript((FOLDER / name).read_bytes()) for name in ("xg-01.mat", "xg-02.txt"))
    assert plays(single) == plays(merged)


def test_every_file_survives_being_written_again():
    for file in FOLDER.glob("*-*"):
        history = read_transcript(file.read_bytes())
        again = read_transcript(write_transcript(history))
        assert (again.names, again.score, plays(again)) == (history.names, history.score, plays(history))

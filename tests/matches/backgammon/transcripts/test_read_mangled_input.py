import re
from random import Random

from matches.backgammon.transcripts import BadTranscript, read_transcript, write_transcript
from tests.matches.backgammon.transcripts.random_matches import random_history

SIGNS = "0|1|6|25|26|99999999999|²|٣|:|/|*|(|)|;|?|\0|\x1b|İ|ſ|00:|66:|21:|bar/|/off|(4)|0/0|25/25|\n|\r|\t"
WORDS = "Game 2\n|Wins|Wins 0|Resigns|and the match|Takes|Drops|Doubles|Beavers|Illegal play"
PIECES = [
    *SIGNS.split("|"),
    *(f" {word} " for word in WORDS.split("|")),
    " " * 30,
    '; [Ending "Forfeited in game 1"]\n',
    f" Illegal play ({'1;' * 12}{'0;' * 28})",
    f" Illegal play ({'9;' * 40})",
]


def mangled(rng, text):
    for _ in range(rng.choice([1, 1, 2, 8])):
        parts = rng.choice([list, re.compile(r"\S+|\s+").findall, lambda text: text.splitlines(True)])(text)
        here = rng.randrange(len(parts) + 1)
        borrowed = rng.choices(parts or [""], k=rng.randrange(3))
        parts[here : here + rng.choice([0, 1, 1, 3, 9999])] = rng.choice([borrowed, [rng.choice(PIECES)]])
        text = "".join(parts)
    return text


def test_mangled_input_is_refused_or_read_and_never_crashes():
    rng, outcomes = Random(1), set()
    texts = [write_transcript(random_history(rng, give_up=0.02)) for _ in range(40)]
    for _ in range(1500):
        text = mangled(rng, rng.choice(texts))
        source = text.encode(rng.choice(["utf-8", "utf-16"]))[rng.random() < 0.1 :]
        try:
            write_transcript(read_transcript(source, as_played=rng.random() < 0.5))
            outcomes.add("read")
        except BadTranscript:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}

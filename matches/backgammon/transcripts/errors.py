from core.refusals import Refusal


class BadTranscript(Refusal):
    """The message says where the transcript goes wrong, and why."""


class Irregularity(BadTranscript):
    """Against the rules, but it could have stood at a table, so `as_played` can read on past it."""


def quoted(text: str) -> str:
    """A short piece of the file, safe to print on a terminal."""
    text = printable(text)
    return f'"{text[:60]}{"…" * (len(text) > 60)}"'


def printable(text: str) -> str:
    # Persian and Indic names need their joiners.
    kept = (
        character if character.isprintable() or character in "\u200c\u200d" else " " for character in text
    )
    return " ".join("".join(kept).split())

"""When two spellings are one name. Results files are read by the same rule, so this imports no Django.

Folded names and aliases' keys are stored, so a change here needs a migration.
"""

from unicodedata import normalize


def tidy(name: str) -> str:
    """The name as it is stored: composed, trimmed, with single spaces."""
    return " ".join(normalize("NFC", name).split())


def fold(name: str) -> str:
    """Equal for names that differ only in case or spacing."""
    # NFKC leaves it composed already.
    folded = name.lower() if name.isascii() else normalize("NFKC", normalize("NFKC", name).casefold())
    return " ".join(folded.split())


def name_key(name: str) -> str:
    """Folded, for a club or a results file. Phones curl an apostrophe and keyboards don't."""
    return fold(name).replace("’", "'")

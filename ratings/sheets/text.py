"""Which encoding a text file is in. chardet says, and where it is unsure the file's owner does."""

import re

import chardet

from .errors import EncodingError, SheetError, quoted, shortened

UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
# What spreadsheets write besides Unicode: Windows's code pages, and the old Mac and DOS ones.
CODE_PAGES = [*(f"cp125{n}" for n in range(8)), "cp932", "gb18030", "cp949", "big5hkscs", "cp874"]
CODE_PAGES += ["mac-roman", "cp850"]
# A few names are little to go on: with a smaller lead in confidence, chardet's first guess is often wrong.
SURE_LEAD = 0.04
# They spell é, ü, ç and many more alike, and with only those there is nothing to ask.
LATIN = "cp1252", "cp1250", "cp1254"
SHOWN = 4


def encoding_of(data: bytes, named: str | None) -> str:
    if named:
        try:
            data.decode(named)
        except LookupError:
            raise SheetError(f"{quoted(named)} is not a known text encoding.", option="encoding") from None
        except UnicodeError as error:
            raise SheetError(f"The text can't be read: {error}.", option="encoding") from None
        return named
    guesses = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=UNICODE + CODE_PAGES, compat_names=False
    )
    if not (best := guesses[0]["encoding"]):
        raise SheetError("This is not a CSV, TSV, Markdown or XLSX file.")
    lead = guesses[0]["confidence"] - sum(guess["confidence"] for guess in guesses[1:2])
    # A long file's first accent may come after the part that chardet looks at.
    likely = ["utf-8" if best == "ascii" else best] if lead > SURE_LEAD else []
    for encodings in likely, LATIN:
        texts = [_decoded(data, encoding) for encoding in encodings]
        if any(texts) and texts.count(texts[0]) == len(texts):
            return encodings[0]
    ranked = [guess["encoding"] for guess in guesses if guess["encoding"] in CODE_PAGES]
    samples: dict[str, str] = {}
    for encoding in dict.fromkeys(filter(None, ranked + CODE_PAGES)):
        if names := _names(_decoded(data, encoding)):
            samples.setdefault(names, encoding)
    raise EncodingError({encoding: names for names, encoding in samples.items()})


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        return ""


def _names(text: str) -> str:
    """The first cells that each bring a new letter in doubt."""
    start = found.start() if (found := re.search(r"[^\0-\x7f]", text)) else 0
    seen: set[str] = set()
    shown = []
    for cell in re.split(r'[,;|"\t\r\n]', text[max(0, start - 30) : start + 100_000]):
        if letters := {letter for letter in cell if not letter.isascii()} - seen:
            seen |= letters
            shown.append(shortened(cell.strip()))
    return ", ".join(shown[:SHOWN])

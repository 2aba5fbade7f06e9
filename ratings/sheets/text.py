"""Which encoding a text file is in. chardet says, and where it is unsure the file's owner does."""

import re

import chardet

from .errors import EncodingError, SheetError, quoted, shortened

UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
# What spreadsheets write besides Unicode: Windows's code pages, and the old Mac and DOS ones.
CODE_PAGES = [*(f"cp125{n}" for n in range(8)), "cp932", "gb18030", "cp949", "big5hkscs", "cp874"]
CODE_PAGES += ["mac-roman", "cp850"]
# chardet's confidence falls with every plain row, so its first guess is measured against its second: it is
# sure at so many times that. Chinese names pass for Korean ones more easily than that.
SURE, SURE_OF_KOREAN, CLOSE = 1.9, 2.5, 0.8
# Western files get no such lead, since other code pages have their accents too. Not ð, ý or þ, which are
# more often Turkish letters misread.
WESTERN = re.compile(r"[\0-\x7fÀ-ÏÑ-ÖØ-Üß-ïñ-öø-üŒœ’“”–—€½]+")
# They spell é, ü, ç and many more alike. They decide where chardet saw no accent, or took Zoë for Baltic.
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
    first, second = guesses[0]["confidence"], sum(guess["confidence"] for guess in guesses[1:2])
    # A long file's first accent may come after the part that chardet looks at.
    likely = "utf-8" if best == "ascii" else best
    if first > second * (SURE_OF_KOREAN if best == "cp949" else SURE) and _decoded(data, likely):
        return likely
    western = _decoded(data, "cp1252")
    plausible = WESTERN.fullmatch(western)
    close = any(guess["encoding"] == "cp1252" and guess["confidence"] > CLOSE * first for guess in guesses)
    rivals = LATIN if best == "ascii" or (close and best == "cp1257") else [best]
    if plausible and all(_decoded(data, rival) == western for rival in rivals):
        return "cp1252"
    ranked = [guess["encoding"] for guess in guesses if guess["encoding"] in CODE_PAGES]
    # In a close call the commonest code page is offered first, unless its letters are odd.
    if close:
        ranked.remove("cp1252")
        ranked.insert(0 if plausible else 1, "cp1252")
    samples: dict[str, str] = {}
    for encoding in dict.fromkeys(filter(None, [*ranked, "cp1252", *CODE_PAGES])):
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

"""Scores, places and lengths, with a decimal point or a decimal comma."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import isfinite, nan

import numpy as np
from numpy.typing import NDArray

from .columns import Column
from .errors import quoted

NO_OUTCOME = {"", "-", "–", "—", "?", "na", "n/a", "nan", "null", "none", "tbd", "tba"}
ORDINAL = re.compile(r"[=#t]?(\d+)(?:st|nd|rd|th|\.|=)?", re.I)
LENGTH = re.compile(
    r"(?:(?:match|first|race|played|up) )?(?:to ?)?(\d+)"
    r"[ -]?(?:p|pts?|points?|pointer|punkte?|punt[io]s?)?\.?(?: match)?",
    re.I,
)
NAMED_LENGTHS = {"dmp": "1", **dict.fromkeys(["money", "money game", "unlimited", "∞"], "0")}
# By decimal mark: thousands may be grouped by the other mark, a space or an apostrophe.
NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|\d*)(?:[{mark}]\d*)?(?:e[+-]?\d+)?", re.I
    )
    for mark, other in (".,", ",.")
}


def missing(text: str) -> bool:
    return text.casefold() in NO_OUTCOME


def read_lengths(column: Column, separator: str) -> NDArray[np.float64]:
    def figure(text: str) -> str:
        return found[1] if (found := LENGTH.fullmatch(text)) else NAMED_LENGTHS.get(text.casefold(), text)

    return read_numbers([replace(column, texts=list(map(figure, column.texts)))], separator)[0]


def read_numbers(
    columns: Sequence[Column], separator: str, missing: Callable[[str], bool] = missing
) -> list[NDArray[np.float64]]:
    """Columns that are compared with each other, and so share a decimal mark. A missing number is NaN."""
    marked = {text for column in columns for text in column.texts if "." in text or "," in text}
    readings = {mark: {text: _number(text, mark) for text in marked} for mark in ".,"}
    point, comma = (list(readings[mark].values()).count(None) for mark in ".,")
    # Semicolons are used where 1.250 is more than a thousand, but not only there.
    if separator == ";" and point == comma == 0:
        for column in columns:
            unsure = column.where(lambda text: readings["."].get(text) != readings[","].get(text))
            column.refuse(
                unsure,
                lambda text: f"{quoted(text)} could be a decimal or thousands. Save it without grouping.",
            )

    def read(text: str) -> float:
        number = nan if missing(text) else _number(text, "," if comma < point else ".")
        if number is None:
            raise ValueError("is not a number")
        return number

    return [np.array(column.parsed(read), float)[column.codes] for column in columns]


def _number(text: str, mark: str) -> float | None:
    text = unicodedata.normalize("NFKC", text.replace("½", f"{mark}5")).replace("−", "-")
    if ordinal := ORDINAL.fullmatch(text):
        text = ordinal[1]
    if not NUMBER[mark].fullmatch(text):
        return None
    try:
        number = float(re.sub(rf"[^\deE{mark}+-]", "", text).replace(",", "."))
    except ValueError:
        return None
    return number if isfinite(number) else None

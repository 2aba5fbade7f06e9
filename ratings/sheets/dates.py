"""Dates in their many spellings, as seconds since 1970 in UTC."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .columns import Column
from .errors import DateOrderError, SheetError, quoted

ORDERS = {"day-first": "dmy", "month-first": "mdy", "year-first": "ymd"}
YEARS = range(1500, 2200)
SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
NUMERIC = re.compile(r"(\d\d?)([-./ ]) ?(\d\d?)\2 ?(\d{4}|\d\d?)\.?")
CLOCK = re.compile(
    r"(?:T|\bat )?(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\.?)?)"
    r" ?(?:Z|UTC|GMT)? ?([+-]\d\d?(?::?\d\d)?\b)?",
    re.I,
)


def read_dates(column: Column, order: str | None) -> NDArray[np.float64]:
    if order not in (None, *ORDERS):
        raise SheetError(f"The date order must be one of {', '.join(ORDERS)}.")
    with suppress(ValueError):  # Most long files are all ISO 8601, which has no order to settle.
        return np.array([_seconds(datetime.fromisoformat(text)) for text in column.texts])[column.codes]
    order = order or _settle(column)
    day_of, time_of = cache(_day), cache(_time)

    def read(text: str) -> float:
        day, clock = _split(text)
        return _seconds(day_of(day, order) + time_of(clock))

    return np.array(column.parsed(read))[column.codes]


def _seconds(moment: datetime) -> float:
    if moment.year not in YEARS:
        raise ValueError(f"is not a date from the years {YEARS[0]} to {YEARS[-1]}")
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def _split(text: str) -> tuple[str, str]:
    text = unicodedata.normalize("NFKC", text)
    if clock := CLOCK.search(text):
        return f"{text[: clock.start()]} {text[clock.end() :]}".strip(" ,"), f"{clock[1]} {clock[2] or ''}"
    return text, ""


def _settle(column: Column) -> str:
    """The one order in which the column's all-number dates make sense."""
    days = {_split(text)[0]: code for code, text in reversed(list(enumerate(column.texts)))}
    numeric = {day: match for day in reversed(days) if (match := NUMERIC.fullmatch(day))}
    # A two-digit year comes first only in ISO's style.
    iso_style = all(match[2] == "-" and len(match[4]) <= 2 for match in numeric.values())
    readings = {
        order: {day: _numeric(match, order) for day, match in numeric.items()}
        for order in list(ORDERS)[: 2 + iso_style]
    }
    # If none fits every date, the closest is tried, and its first failure is reported with its row.
    failures = {order: list(read.values()).count(None) for order, read in readings.items()}
    best, *rivals = [order for order in readings if failures[order] == min(failures.values())]
    for day in numeric if not failures[best] else ():
        if any(readings[rival][day] != readings[best][day] for rival in rivals):
            problem = f"{quoted(day)} could be {' or '.join([best, *rivals])}, and no other date settles it."
            row = int(column.rows[(column.codes == days[day]).argmax()])
            raise DateOrderError(problem, row, column.header, option="date_order")
    return best


def _numeric(match: re.Match[str], order: str) -> datetime | None:
    parts = dict(zip(ORDERS[order], map(int, match.group(1, 3, 4)), strict=True))
    try:
        return datetime(_full_year(parts["y"]), parts["m"], parts["d"], tzinfo=UTC)
    except ValueError:
        return None


def _full_year(year: int) -> int:
    """As POSIX has it, so that a file means the same whenever it is read."""
    return year if year > 99 else year + (2000 if year < 69 else 1900)


def _day(text: str, order: str) -> datetime:
    if match := NUMERIC.fullmatch(text):
        if day := _numeric(match, order):
            return day
        raise ValueError(f"is not a date when read {order}, as its column is")
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return SPREADSHEET_EPOCH + timedelta(float(text.replace(",", ".")))
    # The parser takes what is missing from a default, so two defaults agree only on a whole date.
    defaults = datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 2, tzinfo=UTC)
    first, second = (_parse(re.sub("[年月日]", " ", text), default) for default in defaults)
    if first != second:
        raise ValueError("is not a date with day, month and year")
    if re.match(r"\d{4}\D\d\d?\D", text) and first.month != int(re.split(r"\D", text)[1]):
        raise ValueError("is not a date")  # The parser would swap an impossible month with the day.
    if str(first.year) not in text:
        first = first.replace(year=_full_year(first.year % 100))
    return first


def _time(clock: str) -> timedelta:
    midnight = datetime.combine(date(2000, 1, 1), datetime.min.time(), UTC)
    return _parse(clock, midnight) - midnight if clock else timedelta()


def _parse(text: str, default: datetime) -> datetime:
    from dateutil import parser

    try:
        return parser.parse(text, default=default)
    except (ValueError, ArithmeticError):
        raise ValueError("is not a date") from None

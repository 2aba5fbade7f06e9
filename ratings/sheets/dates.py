"""Dates in their many spellings, as seconds since 1970 in UTC."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from ratings.engine.results import FIRST_YEAR

from .columns import Column
from .errors import DateOrderError, SheetError, quoted

ORDERS = {"day-first": "dmy", "month-first": "mdy", "year-first": "ymd"}
YEARS = range(FIRST_YEAR, 2200)
NAIVE_EPOCH = datetime.fromisoformat("1970-01-01")
SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
NUMERIC = re.compile(r"(\d\d?)([-./ ]) ?(\d\d?)\2 ?(\d{4}|\d\d?)\.?")
CLOCK = re.compile(r"\d\d?:[\d:.]+(?: ?[AaPp]\.?[Mm]\.?)?(?: ?(?:Z|UTC|GMT))?(?: ?[+-][\d:]+)?")


def read_dates(column: Column, order: str | None) -> NDArray[np.float64]:
    if order not in (None, *ORDERS):
        raise SheetError(f"The date order must be one of {', '.join(ORDERS)}.")
    with suppress(ValueError):  # Most long files are all ISO 8601, which has no order to settle.
        return np.array([_seconds(datetime.fromisoformat(text)) for text in column.texts])[column.codes]
    # A million moments are a few thousand days and times of day.
    days, clocks = column.split(_day_and_clock)
    order = order or _settle(days)
    midnights = np.array(days.parsed(lambda text: _seconds(_day(text, order))))
    return midnights[days.codes] + np.array(clocks.parsed(_time))[clocks.codes]  # type: ignore[no-any-return]


def _seconds(moment: datetime) -> float:
    if moment.year not in YEARS:
        raise ValueError(f"is not a date from the years {YEARS[0]} to {YEARS[-1]}")
    return moment.timestamp() if moment.tzinfo else (moment - NAIVE_EPOCH).total_seconds()


def _day_and_clock(text: str) -> tuple[str, str]:
    text = unicodedata.normalize("NFKC", text)
    if ":" in text and (clock := CLOCK.search(text)):
        return (text[: clock.start()].removesuffix("T") + text[clock.end() :]).strip(" ,"), clock[0]
    return text, ""


def _settle(column: Column) -> str:
    """The one order in which the column's all-number dates make sense."""
    numeric = {day: match for day in column.texts if (match := NUMERIC.fullmatch(day))}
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
            row = int(column.rows[column.where(day.__eq__).argmax()])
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


def _time(clock: str) -> float:
    # The parser reads GMT+1 as POSIX does, an hour behind, and people mean an hour ahead.
    clock = re.sub(r"(UTC|GMT) ?(?=[+-])", "", clock)
    return _seconds(_parse(clock, NAIVE_EPOCH)) if clock else 0.0


def _parse(text: str, default: datetime) -> datetime:
    from dateutil import parser

    try:
        moment = parser.parse(text, default=default)
        moment.utcoffset()  # An impossible offset fails only when used.
        return moment
    except (ValueError, ArithmeticError):
        raise ValueError("is not a date") from None

"""Dates in their many spellings, as seconds since 1970 in UTC."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo

import numpy as np
from numpy.typing import NDArray

from ratings.engine.results import FIRST_YEAR

from .columns import Column
from .errors import DateOrderError, SheetError, quoted

ORDERS = {"day-first": "dmy", "month-first": "mdy", "year-first": "ymd"}
YEARS = range(FIRST_YEAR, 2200)
NAIVE_EPOCH = datetime.fromisoformat("1970-01-01")
NUMERIC = re.compile(r"(\d\d?)([-./ ]) ?(\d\d?)\2 ?(\d{4}|\d\d?)\.?")
_HALF, _OFFSET = r" ?[ap]\.?m\b\.?", r"(?: ?(?:Z|UTC|GMT))?(?: ?[+-][\d:]+)?"
# 19:30, 7pm, 7.30pm and 19h30, or 19.30 at the end
CLOCK = re.compile(
    rf"(?:\d\d?:[\d:.]+(?:{_HALF})?|\b\d\d?(?:\.\d\d)?{_HALF}|\b\d\d? ?h(?:\d\d)?\b){_OFFSET}"
    r"|(?<=\d\d )\d\d?\.\d\d(?=(?: \D+)?$)",
    re.I,
)
# A weekday in any language, or "at", around a date that is all figures.
WORDED = re.compile(r"\D*?(\d{1,4}([-./]) ?\d\d?\2 ?\d{1,4}|\d\d? \d\d? \d{4}|\d{4}年\d\d?月\d\d?日)\D*")
MONTH_IS_PLAIN = re.compile(r"^\d{4}(\D|\d{4})|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.I)


def read_dates(column: Column, order: str | None, epoch: date, zone: tzinfo) -> NDArray[np.float64]:
    """A time is taken as written, unless it has an offset: then it is read on the clock of `zone`."""
    if order not in (None, *ORDERS):
        raise SheetError(f"The date order must be one of {', '.join(ORDERS)}.")
    with suppress(ValueError):  # Most long files are all ISO 8601, which has no order to settle.
        return _all_seconds(list(map(datetime.fromisoformat, column.texts)), zone)[column.codes]
    # A million moments are a few thousand days and times of day.
    days, clocks = column.split(_day_and_clock)
    order = order or _settle(days)
    midnights = np.array(days.parsed(lambda text: _seconds(_day(text, order, epoch), UTC)))
    times = clocks.parsed(_time)
    seconds: NDArray[np.float64] = np.array([_seconds(time, UTC) for time in times])[clocks.codes]
    seconds += midnights[days.codes]
    if zone != UTC:
        offset = np.array([bool(time.tzinfo) for time in times], bool)[clocks.codes]
        seconds[offset] = [_seconds(datetime.fromtimestamp(at, UTC), zone) for at in seconds[offset].tolist()]
    return seconds


def _all_seconds(moments: list[datetime], zone: tzinfo) -> NDArray[np.float64]:
    with suppress(TypeError):  # Raised by any moment with an offset
        since = [(moment - NAIVE_EPOCH).total_seconds() for moment in moments]
        if not moments or (min(moments).year in YEARS and max(moments).year in YEARS):
            return np.array(since, float)
    return np.array([_seconds(moment, zone) for moment in moments])


def _seconds(moment: datetime, zone: tzinfo) -> float:
    if moment.year not in YEARS:
        raise ValueError(f"is not a date from the years {YEARS[0]} to {YEARS[-1]}")
    if not moment.tzinfo:
        return (moment - NAIVE_EPOCH).total_seconds()
    return moment.timestamp() if zone == UTC else moment.astimezone(zone).replace(tzinfo=UTC).timestamp()


def _day_and_clock(text: str) -> tuple[str, str]:
    day, clock = unicodedata.normalize("NFKC", text), ""
    if found := CLOCK.search(day):
        day, clock = (day[: found.start()].removesuffix("T") + day[found.end() :]).strip(" ,"), found[0]
    return worded[1] if (worded := WORDED.fullmatch(day)) else day, clock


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


def _day(text: str, order: str, epoch: date) -> datetime:
    if match := NUMERIC.fullmatch(text):
        if day := _numeric(match, order):
            return day
        raise ValueError(f"is not a date when read {order}, as its column is")
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return datetime.combine(epoch, datetime.min.time(), UTC) + timedelta(float(text.replace(",", ".")))
    if not MONTH_IS_PLAIN.search(text):  # The parser would guess which figure it is.
        raise ValueError("is not a date with day, month and year")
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


def _time(clock: str) -> datetime:
    clock = re.sub(r"^(\d\d?)\.(\d\d)", r"\1:\2", clock)
    # The parser reads GMT+1 as POSIX does, an hour behind, and people mean an hour ahead.
    clock = re.sub(r"(UTC|GMT) ?(?=[+-])", "", clock)
    return _parse(clock, NAIVE_EPOCH) if clock else NAIVE_EPOCH


def _parse(text: str, default: datetime) -> datetime:
    from dateutil import parser

    try:
        moment = parser.parse(text, default=default)
        moment.utcoffset()  # An impossible offset fails only when used.
        return moment
    except (ValueError, ArithmeticError):
        raise ValueError("is not a date") from None

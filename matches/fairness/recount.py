"""Rates a site's results again, and compares the outcome with the standings that it published."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from math import isclose

from matches.fairness.published import Checked, Standings
from ratings.engine import Settings, Side
from ratings.engine.archive import EPOCH, Archive, Result
from ratings.engine.history import rate_history

# Processors differ in the last digits of exp and log.
TOLERANCE = 1e-6
_RATED = ("games", "wins", "rating", "rd", "volatility", "conservative", "calibrating")


def differences(published: Standings, results: Sequence[Checked], settings: Settings) -> Iterator[str]:
    """`results` are those that count, in the chain's order."""
    if results and _day(results[-1]) > published.as_of:
        yield f"The standings are dated {published.as_of}, which is before match {results[-1].match}."
        return
    expected = _figures(results, settings, published.as_of)
    for row in published.players:
        who = f"{row.name!r} ({row.pub})"
        if not (figures := expected.pop(row.pub, None)):
            yield f"The standings list {who} twice, or without any result that counts."
        elif wrong := [
            f"{name} {getattr(row, name)} where the records give {value}"
            for name, value in figures.items()
            if not isclose(getattr(row, name), value, rel_tol=0, abs_tol=TOLERANCE)
        ]:
            yield f"The standings give {who} {'; '.join(wrong)}."
    for pub in expected:
        yield f"The standings leave out {pub}, who has results that count."


def _figures(results: Sequence[Checked], settings: Settings, as_of: date) -> dict[str, dict[str, float]]:
    if not results:
        return {}
    scored: Counter[object] = Counter()
    conceded: Counter[object] = Counter()
    for record in results:
        for side, keys in enumerate(record.sides):
            scored.update(dict.fromkeys(keys, record.result.score[side]))
            conceded.update(dict.fromkeys(keys, record.result.score[1 - side]))
    return {
        str(standing.name): {name: getattr(standing, name) for name in _RATED}
        | {"points_for": scored[standing.name], "points_against": conceded[standing.name]}
        for standing in rate_history(Archive.of(map(_result, results)), settings, as_of).standings()
    }


def _result(record: Checked) -> Result[str]:
    sides = [Side(keys, 1 if side == record.result.winner else 2) for side, keys in enumerate(record.sides)]
    return Result(_day(record), sides, record.length)


def _day(record: Checked) -> date:
    return EPOCH + timedelta(milliseconds=record.at)

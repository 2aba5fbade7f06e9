"""The standings that a site publishes with its chain, and what an audit keeps of each record."""

from datetime import date
from typing import Literal, NamedTuple

from core.signing import Count, Hex32, Strict
from matches.fairness.record import FinalScore, read_record, verify_record
from matches.fairness.terms import ChainHead

CHAIN, RECORDS, STANDINGS = "chain.jsonl", "records", "standings.json"
NEWEST_STANDINGS = 2


class Row(Strict, frozen=True):
    pub: Hex32
    name: str
    withheld: bool
    rating: float
    rd: float
    volatility: float
    conservative: float
    calibrating: bool
    games: Count
    wins: Count
    points_for: float
    points_against: float


class Standings(Strict, frozen=True):
    format: Literal["gammonchain standings"]
    version: int
    """The highest of its chain's entries', so that an auditor knows at once whether it can follow."""
    site: Hex32
    head: ChainHead
    """The last entry that these figures take in."""
    as_of: date
    players: list[Row]


class Checked(NamedTuple):
    """A record that verifies, without its events."""

    match: str
    site: str
    entry: ChainHead
    at: int
    after: ChainHead
    rated: bool
    length: int
    sides: tuple[tuple[str, ...], ...]
    result: FinalScore
    events: int

    @classmethod
    def of(cls, data: bytes) -> "Checked":
        record = read_record(data)
        verify_record(record)
        terms, entry = record.terms, record.entry
        sides = tuple(tuple(seat.key for seat in terms.seats if seat.side == side) for side in (0, 1))
        return cls(
            terms.match,
            terms.server.key,
            entry.head,
            entry.at,
            terms.after,
            terms.rated,
            terms.length,
            sides,
            record.result,
            len(record.events),
        )

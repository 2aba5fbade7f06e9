"""Checks a site's export with nothing else. It keeps a little of each entry, and nothing of any event."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec

from core.refusals import Refusal
from matches.fairness.published import Checked, Standings
from matches.fairness.recount import differences
from matches.fairness.sitechain import (
    GENESIS,
    ClockSetBack,
    Entry,
    MatchEnded,
    Ruled,
    SettingsChanged,
    version_of,
)
from matches.fairness.terms import ChainHead
from ratings.engine import Settings, SettingsError

# The end of the year 9999, in milliseconds.
LAST_TIME = 253_402_300_799_999


class BrokenChain(Refusal):
    pass


class NotInChain(Refusal):
    pass


class Audit:
    """Follow the chain, then `take` every record, and then ask for the `faults` that are left."""

    def __init__(self, standings: Standings) -> None:
        self.standings = standings
        self.settings = Settings.from_dict(SettingsChanged({}).in_full)
        self.counts: Counter[str] = Counter()
        self.voided: set[str] = set()
        self._hashes = [GENESIS.hash]
        self._latest = 0
        self.set_backs: list[Entry] = []
        self._positions: dict[str, int] = {}
        self._aborted: set[str] = set()
        self._taken: set[str] = set()
        self._rated: list[Checked] = []

    @property
    def head(self) -> ChainHead:
        return ChainHead(len(self._hashes) - 1, self._hashes[-1])

    def follow(self, lines: Iterable[bytes]) -> None:
        """Raises at the first entry that is wrong, since nothing after it can be trusted."""
        for line in filter(bytes.strip, lines):
            try:
                self._append(msgspec.convert(json.loads(line), Entry))
            except (Refusal, SettingsError, ValueError, RecursionError, msgspec.DecodeError) as error:
                raise BrokenChain(f"Entry {self.head.position + 1} of the chain: {error}") from None

    def require(self, record: Checked) -> None:
        """Raises unless the chain holds this record, and the history that its players signed."""
        position, last = record.entry.position, self.head.position
        if record.site != self.standings.site:
            raise NotInChain(f"Match {record.match} was signed by another site, with the key {record.site}.")
        if position > last:
            raise NotInChain(
                f"The site signed match {record.match} as entry {position}, but the chain ends at entry "
                f"{last}. Either the export is older than the match, or entries have been cut off."
            )
        if self._hashes[position] != record.entry.hash:
            raise NotInChain(
                f"The site signed match {record.match} as entry {position}, but the chain has another there."
            )
        if self._hashes[record.after.position] != record.after.hash:
            raise NotInChain(
                f"The players of match {record.match} signed another history up to entry "
                f"{record.after.position} than the chain's."
            )

    def take(self, record: Checked) -> None:
        self.require(record)
        if record.match not in self._taken:
            self._taken.add(record.match)
            self.counts.update(records=1, events=record.events)
            if record.rated and record.match not in self.voided:
                later = (entry.at for entry in self.set_backs if entry.position > record.entry.position)
                self._rated.append(record._replace(at=min([record.at, *later])))

    def faults(self) -> Iterator[str]:
        missing = [(at, match) for match, at in self._positions.items() if match not in self._taken]
        for position, match in missing:
            yield f"Entry {position} names match {match}, and there is no valid record of it."
        if (named := self.standings.head) != self.head:
            yield (
                f"The standings are for a chain that ends with entry {named.position}, {named.hash[:12]}, "
                f"but this one ends with entry {self.head.position}, {self.head.hash[:12]}."
            )
        elif not missing:
            results = sorted(self._rated, key=lambda record: record.entry.position)
            yield from differences(self.standings, results, self.settings)

    def _append(self, entry: Entry) -> None:
        if entry.position != self.head.position + 1:
            raise BrokenChain(f"It is missing: entry {entry.position} stands in its place.")
        if not entry.signed_by(self.standings.site):
            raise BrokenChain("It isn't signed with the site's key.")
        if entry.previous != self.head.hash:
            raise BrokenChain("It doesn't follow the entry before it.")
        if version_of(entry.body) > self.standings.version:
            raise BrokenChain(f"Standings of version {self.standings.version} can't have such an entry.")
        earliest = 0 if isinstance(entry.body, ClockSetBack) else self._latest
        if not earliest <= entry.at <= LAST_TIME:
            raise BrokenChain("Its time is before the previous entry's, or is no date at all.")
        match entry.body:
            case MatchEnded(match):
                if match in self._positions or match in self._aborted:
                    raise BrokenChain(f"Match {match} has ended already.")
                self._positions[match] = entry.position
            case Ruled():
                self._rule(entry.body)
                self.counts["rulings"] += 1
            case SettingsChanged():
                self.settings = Settings.from_dict(entry.body.in_full)
                self.counts["settings"] += 1
            case ClockSetBack():
                self.set_backs.append(entry)
        self._hashes.append(entry.head.hash)
        self._latest = entry.at

    def _rule(self, ruling: Ruled) -> None:
        for match in ruling.matches:
            ended, void = match in self._positions, match in self.voided
            if ruling.verdict == "void" and ended and not void:
                self.voided.add(match)
            elif ruling.verdict == "restore" and void:
                self.voided.remove(match)
            elif ruling.verdict == "abort" and not ended:
                self._aborted.add(match)
            elif ruling.verdict != "uphold":
                state = "is void" if void else "has a result" if ended else "has no result"
                raise BrokenChain(f"A ruling can't {ruling.verdict} match {match}, which {state}.")

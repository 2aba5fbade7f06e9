"""Entries in the site chain: signed by the server, each naming the hash of the last."""

from typing import Any, Literal, TypeAlias

from core.signing import Count, Hex32, Key, Signature, Strict, digest, is_signed
from matches.fairness.formats import SETTINGS
from matches.fairness.terms import ChainHead

GENESIS = ChainHead(0, "0" * 64)


class MatchEnded(Strict, frozen=True, tag="match"):
    match: str
    head: Hex32
    """The hash of the log's last event, which pins every event and the terms."""


class Ruled(Strict, frozen=True, tag="ruling"):
    """What a moderator decided. Who decided and why are left out, because they must be erasable."""

    verdict: Literal["uphold", "void", "restore", "abort"]
    matches: tuple[str, ...]
    sanction: Literal["warn", "mute", "suspend", "ban", "lift"] | None
    renamed: bool
    key: Hex32 | None
    """The player's, only where the ruling bears on their place on the leaderboard."""


class SettingsChanged(Strict, frozen=True, tag="settings"):
    settings: dict[str, bool | int | float | str]
    """The online ladder's. From here on, they apply to its whole history."""

    @classmethod
    def to(cls, settings: dict[str, Any]) -> "SettingsChanged":
        """All of version 1's, and later ones only where the chain wouldn't mean them anyway."""
        unsaid = cls({}).in_full
        return cls({name: it for name, it in settings.items() if name in SETTINGS[1] or it != unsaid[name]})

    @property
    def in_full(self) -> dict[str, Any]:
        return {name: it for added in SETTINGS.values() for name, it in added.items()} | self.settings


class ClockSetBack(Strict, frozen=True, tag="clock"):
    """The site's clock had been ahead. Earlier entries with a later time than this one count at its time."""


Body: TypeAlias = MatchEnded | Ruled | SettingsChanged | ClockSetBack


def version_of(body: Body) -> int:
    """The first version of the standings whose chain can hold it."""
    if isinstance(body, SettingsChanged):
        return max(
            (version for version, added in SETTINGS.items() if added.keys() & body.settings), default=1
        )
    return 2 if isinstance(body, ClockSetBack) else 1


class Entry(Strict, frozen=True):
    position: Count
    previous: Hex32
    at: Count
    body: Body
    signature: Signature

    @classmethod
    def after(cls, head: ChainHead, at: int, body: Body, key: Key) -> "Entry":
        fields = (head.position + 1, head.hash, at, body)
        return cls(*fields, key.sign("entry", _statement(*fields)))

    @property
    def head(self) -> ChainHead:
        return ChainHead(self.position, digest(self))

    def signed_by(self, public: str) -> bool:
        said = _statement(self.position, self.previous, self.at, self.body)
        return is_signed(public, self.signature, "entry", said)


def _statement(position: int, previous: str, at: int, body: Body) -> dict[str, object]:
    return {"position": position, "previous": previous, "at": at, "body": body}

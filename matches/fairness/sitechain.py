"""Entries in the site chain: signed by the server, each naming the hash of the last."""

from matches.fairness.signing import Count, Hex32, Key, Signature, Strict, digest, is_signed
from matches.fairness.terms import ChainHead

GENESIS = ChainHead(0, "0" * 64)


class MatchEnded(Strict, frozen=True, tag="match"):
    match: str
    head: Hex32
    """The hash of the log's last event, which pins every event and the terms."""


class Entry(Strict, frozen=True):
    position: Count
    previous: Hex32
    at: Count
    body: MatchEnded
    signature: Signature

    @classmethod
    def after(cls, head: ChainHead, at: int, body: MatchEnded, key: Key) -> "Entry":
        fields = (head.position + 1, head.hash, at, body)
        return cls(*fields, key.sign("entry", _statement(*fields)))

    @property
    def head(self) -> ChainHead:
        return ChainHead(self.position, digest(self))

    def signed_by(self, public: str) -> bool:
        said = _statement(self.position, self.previous, self.at, self.body)
        return is_signed(public, self.signature, "entry", said)


def _statement(position: int, previous: str, at: int, body: MatchEnded) -> dict[str, object]:
    return {"position": position, "previous": previous, "at": at, "body": body}

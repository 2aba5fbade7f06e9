from collections.abc import Iterator, Sequence
from hashlib import sha256

from matches.backgammon import Dice

# The largest multiple of six that fits in a byte: using the four values above it would favour 1 to 4.
_FAIR_BYTES = 252


def dice_from(terms_hash: str, number: int, links: Sequence[str], *, opening: bool) -> Dice:
    """Roll `number` of a match, from that link of side 0, side 1 and the server."""
    seed = (
        b"gammonchain roll\n" + bytes.fromhex(terms_hash) + number.to_bytes(4) + bytes.fromhex("".join(links))
    )
    faces = _faces(seed)
    return next(dice for dice in zip(faces, faces, strict=False) if not (opening and dice[0] == dice[1]))


def _faces(block: bytes) -> Iterator[int]:
    while True:
        block = sha256(block).digest()
        yield from (byte % 6 + 1 for byte in block if byte < _FAIR_BYTES)

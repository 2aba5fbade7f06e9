"""How the signed and published formats grow without changing a byte of what was signed before.

- A field that a later version adds is `UNSET` in earlier ones, which keeps it out of their bytes and hashes.
- Everything is written in the lowest version that can say it, so that older verifiers read all they can.
- What a version means never changes, whatever becomes of the code's defaults.
"""

import json
from typing import TypeVar

import msgspec

from core.refusals import Refusal
from core.signing import Strict

File = TypeVar("File", bound=Strict)

# The ladder's settings by the version of the standings that brought them in, each with the value that holds
# wherever the chain doesn't give one. For a new setting, that is the one which rates as before it existed.
SETTINGS: dict[int, dict[str, bool | int | float | str]] = {
    1: {
        "start_rating": 1500.0,
        "start_rd": 350.0,
        "start_volatility": 0.06,
        "tau": 0.5,
        "rd_floor": 30.0,
        "rd_ceiling": 350.0,
        "volatility_ceiling": 0.1,
        "length_power": 0.5,
        "carry": 0.2,
        "handicap": 100.0,
        "table_weights": "golden",
        "period": "result",
        "idle_growth": True,
        "idle_rate": 1.0,
        "recalibration": True,
        "calibration_games": 15,
        "retirement_days": 365,
        "season_reset": False,
        "season_widening": 1.45,
        "season_pull": 0.12,
        "tier_centre": 1500.0,
        "tier_width": 175.0,
        "newcomers_follow_pool": False,
        "newcomer_gap": 0.0,
    }
}


class UnknownVersion(Refusal):
    pass


class _Heading(msgspec.Struct):
    version: int


def read_file(data: bytes, kind: type[File], newest: int) -> File:
    """The version comes first, so that a later one isn't taken for damage, which raises ValueError."""
    try:
        # The standard library's reader also takes the encodings in which Windows editors save a file.
        value = json.loads(data)
        if not 1 <= (version := msgspec.convert(value, _Heading).version) <= newest:
            raise UnknownVersion(f"The file's version is {version}, and this program reads up to {newest}.")
        return msgspec.convert(value, kind)
    except (msgspec.ValidationError, RecursionError) as error:
        raise ValueError(error) from None

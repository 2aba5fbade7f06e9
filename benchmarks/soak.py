"""Eight rounds of every kind of fault that the soak knows."""

from typing import Any

from tests.harness.soak import soak


def run() -> dict[str, Any]:
    return soak(faults=56)

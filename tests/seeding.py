"""Seeds all that the dice are made from, by the test's name: match ids, keys and the bots' choices."""

from random import Random
from types import SimpleNamespace

import pytest
from django.utils.crypto import RANDOM_STRING_CHARS

from gammonchain import chores
from matches.bots.engines import Engines
from matches.models import match, site
from tests.factories import LadderFactory, MemberFactory, PlayerFactory
from tests.matches.table import sitting


def pytest_addoption(parser):
    parser.addoption("--dice", default="", metavar="WORD", help="play every test's matches with other dice")


@pytest.fixture(autouse=True)
def dice_seed(request, monkeypatch):
    seed = request.node.name + request.config.getoption("--dice")
    # A generator each, since the server's threads and the test's draw in no fixed order.
    ids, secrets, bots = (Random(f"{seed} {use}") for use in ("ids", "secrets", "bots"))

    class SeededEngines(Engines):
        async def decide(self, match, side, level):
            return await super().decide(match, side, level, bots.getrandbits(32))

    monkeypatch.setattr(match, "get_random_string", lambda n: "".join(ids.choices(RANDOM_STRING_CHARS, k=n)))
    monkeypatch.setattr(site, "secrets", SimpleNamespace(token_hex=lambda n: secrets.randbytes(n).hex()))
    monkeypatch.setattr(chores, "Engines", SeededEngines)
    sitting.keys.seed(f"{seed} keys")
    for factory in (LadderFactory, MemberFactory, PlayerFactory):
        factory.reset_sequence()
    return seed

"""Machines where the engine can't run, imitated by putting a broken module in front of it."""

import asyncio

import pytest

from matches.backgammon import Match
from matches.bots import availability
from matches.bots.engines import Engines, EngineUnavailable
from matches.bots.levels import LEVELS

KILLED_BY = """
import os, resource, signal
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
os.kill(os.getpid(), signal.{})
"""


@pytest.fixture
def engine_that(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    availability.why_no_bots.cache_clear()
    yield (tmp_path / "bgbot_cpp.py").write_text
    availability.why_no_bots.cache_clear()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("raise ModuleNotFoundError(\"No module named 'bgbot_cpp'\")", "isn't installed"),
        (KILLED_BY.format("SIGILL"), "AVX2"),
        (KILLED_BY.format("SIGSEGV"), "crashes when it starts"),
        ("raise ImportError('libstdc++.so.6: version not found')", "crashes when it starts"),
    ],
    ids=["missing", "old processor", "crash", "broken library"],
)
def test_the_reason_is_given(engine_that, source, words):
    engine_that(source)
    with pytest.raises(EngineUnavailable, match=words):
        asyncio.run(Engines().decide(Match(7).open((3, 1)), 0, LEVELS[1]))
    assert words in availability.why_no_bots()


def test_an_engine_that_hangs_at_the_start(engine_that, monkeypatch):
    engine_that("import time; time.sleep(60)")
    monkeypatch.setattr(availability, "TRIAL_SECONDS", 0.3)
    assert "hangs" in availability.why_no_bots()

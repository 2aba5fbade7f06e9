"""Machines where the engine can't run, imitated by putting a broken module in front of it."""

import asyncio

import pytest

from matches.backgammon import Match
from matches.bots import availability
from matches.bots.engines import Engines, EngineUnavailable
from matches.bots.levels import LEVELS
from tests import needs
from tests.servers import wait_until

KILLED_BY = """
import os, resource, signal
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
os.kill(os.getpid(), signal.{})
"""


@pytest.fixture
def engine_that(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("matches.bots.engines.why_no_bots", availability.Availability())
    return (tmp_path / "bgbot_cpp.py").write_text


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
    assert words in availability.Availability()()


@needs.engine
def test_an_engine_that_hangs_at_one_start_is_tried_again(engine_that, monkeypatch, tmp_path):
    engine_that("import time; time.sleep(60)")
    monkeypatch.setattr(availability, "RETRY_SECONDS", 0)
    why_no_bots = availability.Availability()
    with monkeypatch.context() as hurried:
        hurried.setattr(availability, "TRIAL_SECONDS", 0.3)
        assert "hangs" in why_no_bots()
    (tmp_path / "bgbot_cpp.py").unlink()
    wait_until(lambda: not why_no_bots(), seconds=60)

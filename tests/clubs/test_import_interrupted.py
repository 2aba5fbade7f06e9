"""Imports whose process is killed, frozen or out of sight."""

import os
import subprocess
from datetime import timedelta

import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from clubs import jobs
from clubs.imports import writing
from core.leases import Lease
from tests.clubs.club import assert_rated_as, work
from tests.harness.simulated_play import simulated_file
from tests.harness.site import COMMAND
from tests.servers import wait_until

FILE = "date,winner,loser\n2026-01-13,Ann,Bo\n"


@pytest.mark.parametrize("next_comes", ["the worker", "the command"])
def test_an_import_that_is_killed_half_way_is_erased_at_once(same_site, club, tmp_path, next_comes):
    (tmp_path / "long.csv").write_text(simulated_file(40_000, 40))
    (tmp_path / "club.csv").write_text(FILE)
    command = [*COMMAND, "import", club.ladder.slug, tmp_path / "long.csv", "--yes"]
    with subprocess.Popen(command, env=os.environ | same_site, stdout=subprocess.DEVNULL) as importing:
        try:
            wait_until(club.ladder.results.exists, seconds=120)
            assert not jobs.run_imports()
        finally:
            importing.kill()
    killed = club.ladder.imports.get(state="writing")
    assert 0 < club.ladder.results.count() < 40_000

    if next_comes == "the worker":
        work()
        assert (club.ladder.results.count(), club.ladder.members.count()) == (0, 0)
        club.bring(FILE)
    else:
        call_command("import", club.ladder.slug, tmp_path / "club.csv", "--yes")
    assert "interrupted" in club.get(f"import/{killed.pk}").text
    assert_rated_as(club.ladder, tmp_path / "club.csv")
    assert not list(settings.DATA.glob(f"leases/{killed.lease[:32]}*"))


@pytest.mark.parametrize("days", [3, -3])
@pytest.mark.parametrize("host", ["this", "another"])
def test_only_silence_ends_a_lease_that_may_be_held(club, time_machine, monkeypatch, days, host):
    with Lease() as lease:
        holder = lease if host == "this" else Lease()
        job = club.ladder.imports.create(state="writing", lease=holder.renewed())
        work()
        time_machine.move_to(timezone.now() + timedelta(days))
        work()
        assert club.ladder.imports.get().state == "writing"
        monkeypatch.setattr(jobs, "IMPORT_PATIENCE", 0)
        work()
    assert "interrupted" in club.get(f"import/{job.pk}").text


def test_an_undoing_that_keeps_failing_rests_like_any_other_job(club, monkeypatch):
    def fail(job, step):
        raise OSError("The disk is full.")

    club.post(f"import/{club.bring(FILE).pk}/undo")
    monkeypatch.setattr(writing, "erase", fail)
    for _ in range(2):
        with pytest.raises(OSError, match="disk"):
            jobs.run_imports()
    assert not jobs.run_imports()

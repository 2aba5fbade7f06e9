import os
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from core.refusals import Refusal
from gammonchain.management.base import OfflineCommand
from gammonchain.terminal import counted, with_progress
from matches.backgammon.transcripts.errors import printable
from matches.fairness.audit import Audit
from matches.fairness.formats import read_file
from matches.fairness.published import CHAIN, NEWEST_STANDINGS, RECORDS, STANDINGS, Checked, Standings
from matches.fairness.record import MAX_BYTES

# Starting a process costs about as much as checking a few records.
RECORDS_PER_PROCESS = 20
FAULTS_SHOWN = 100


class Command(OfflineCommand):
    help = "Checks an export offline: the chain, every record and ruling, and the standings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR")
        kept = "records that you kept, which the chain must hold"
        parser.add_argument(
            "--known", action="extend", nargs="+", default=[], type=Path, metavar="RECORD", help=kept
        )
        parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="default: one a core")

    def handle(self, *, folder: Path, known: list[Path], jobs: int, **_: Any) -> None:
        audit = Audit(_standings(folder))
        try:
            with (folder / CHAIN).open("rb") as chain:
                audit.follow(iter(partial(chain.readline, MAX_BYTES), b""))
        except Refusal as refusal:
            raise CommandError(f"FAILED. {printable(str(refusal))}") from None
        except OSError as error:
            raise CommandError(f"{folder / CHAIN} can't be read: {error.strerror}.") from None
        failed = 0
        for failed, fault in enumerate(_faults(audit, folder, known, jobs), 1):
            if failed <= FAULTS_SHOWN:
                self.stderr.write(printable(fault))
        if failed:
            raise CommandError(f"FAILED, with {counted(failed, 'fault')}.")
        self.stdout.write("\n".join(_summary(audit, known)))


def _standings(folder: Path) -> Standings:
    try:
        return read_file((folder / STANDINGS).read_bytes(), Standings, NEWEST_STANDINGS)
    except OSError as error:
        raise CommandError(f"{folder} is not a whole export. {STANDINGS}: {error.strerror}.") from None
    except Refusal as refusal:
        raise CommandError(f"{folder / STANDINGS}: {refusal}") from None
    except ValueError as error:
        raise CommandError(f"{folder / STANDINGS} is not well-formed: {printable(str(error))}") from None


def _faults(audit: Audit, folder: Path, known: list[Path], jobs: int) -> Iterator[str]:
    # A name that starts with a dot is an operating system's own, such as the ._ files of macOS.
    exported = sorted((folder / RECORDS).glob("[!.]*.json"))
    checking = with_progress(_check_all(exported, jobs), "Checking", len(exported))
    for paths, outcomes, judge in (
        (known, map(_check, known), audit.require),
        (exported, checking, audit.take),
    ):
        for path, outcome in zip(paths, outcomes, strict=True):
            try:
                if isinstance(outcome, str):
                    raise Refusal(outcome)
                judge(outcome)
            except Refusal as refusal:
                yield f"{path}: {refusal}"
    yield from audit.faults()


def _check_all(paths: Sequence[Path], jobs: int) -> Iterator[Checked | str]:
    if (processes := min(jobs, len(paths) // RECORDS_PER_PROCESS)) < 2:
        yield from map(_check, paths)
        return
    with get_context("spawn").Pool(processes) as pool:
        yield from pool.imap(_check, paths, chunksize=4)


def _check(path: Path) -> Checked | str:
    try:
        with path.open("rb") as file:
            return Checked.of(file.read(MAX_BYTES + 1))
    except Refusal as refusal:
        return str(refusal)
    except OSError as error:
        return f"{error.strerror}."


def _summary(audit: Audit, known: list[Path]) -> Iterator[str]:
    counts, standings = audit.counts, audit.standings
    records, events = counted(counts["records"], "record"), counted(counts["events"], "event")
    rulings, changes = counted(counts["rulings"], "ruling"), counted(counts["settings"], "change")
    players, voided = counted(len(standings.players), "player"), counted(len(audit.voided), "result")
    yield f"OK. The chain has {records} with {events}, {rulings} and {changes} of settings."
    yield f"The standings of {players} on {standings.as_of} follow from them, with {voided} voided."
    yield from (f"The chain holds {path}." for path in known)
    yield from (f"  off the leaderboard  {row.pub}" for row in standings.players if row.withheld)
    for entry in audit.set_backs:
        to = datetime.fromtimestamp(entry.at / 1000, UTC)
        yield f"  clock set back       to {to:%Y-%m-%d %H:%M} UTC ({entry.position})"
    yield f"  site's key           {standings.site}"
    yield f"  last entry           {audit.head.hash} ({audit.head.position})"

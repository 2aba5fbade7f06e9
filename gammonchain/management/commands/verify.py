from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from core.refusals import Refusal
from gammonchain.management.base import OfflineCommand
from gammonchain.terminal import counted
from matches.backgammon import MONEY
from matches.backgammon.transcripts.errors import printable
from matches.fairness.record import MAX_BYTES, read_record, verify_record


class Command(OfflineCommand):
    help = "Checks match records offline: signatures, chain, every roll, every play, the cube and the score."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("records", nargs="+", type=Path, metavar="RECORD")

    def handle(self, *, records: list[Path], **_: Any) -> None:
        failed = 0
        for path in records:
            try:
                with path.open("rb") as file:
                    self.stdout.write(f"{path}: {_verdict(file.read(MAX_BYTES + 1))}")
            except (Refusal, OSError) as error:
                failed += 1
                cause = f"{error.strerror}." if isinstance(error, OSError) else error
                self.stderr.write(printable(f"{path}: FAILED. {cause}"))
        if failed:
            raise CommandError(f"{failed} of {len(records)} failed.")


def _verdict(data: bytes) -> str:
    record = read_record(data)
    log, terms, result = verify_record(record), record.terms, record.result
    kind = "money game" if terms.length == MONEY else f"{terms.length}-point match"
    lines = [
        f"OK. {'Rated' if terms.rated else 'Unrated'} {kind} {terms.match}, {result.ending}. "
        f"Its {counted(log.rolls, 'roll')} and {counted(log.count, 'event')} check out."
    ]
    for seat in terms.seats:
        held = " (bot)" if seat.bot else " (server dice)" if seat.dice == "server" else ""
        outcome = "won " if seat.side == result.winner else "lost"
        lines.append(f"  {outcome} with {result.score[seat.side]:>2}  {seat.key}{held}")
    lines.append(f"  site's key    {terms.server.key}")
    return "\n".join(lines)

"""What the commands that read a results file share: their options, their errors and their tables."""

import gc
import json
import os
import signal
from argparse import ArgumentTypeError
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandError, CommandParser

from gammonchain.management.base import OfflineCommand
from gammonchain.terminal import counted, working
from ratings.engine import PRESETS, ResultError, Settings, SettingsError

if TYPE_CHECKING:
    from ratings.sheets import Sheet

REMEDIES = {
    "columns": "Name the columns with --column, as in --column winner=Champion.",
    "date_order": "Say which with --date-order day-first or --date-order month-first.",
    "encoding": "Name its encoding with --encoding.",
    "sheet": "Name it with --sheet.",
}


def iso_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date such as 2026-03-20") from None


def assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"{text!r} needs an =, as in name=value")
    return name.strip(), value


def add_file_arguments(parser: CommandParser) -> None:
    parser.add_argument("file", type=Path, help="results as CSV, TSV or XLSX")
    parser.add_argument(
        "--column",
        type=assignment,
        action="append",
        default=[],
        metavar="ROLE=HEADER",
        help="read a role from another header; several, as in winner=WO,WD, make a team",
    )
    parser.add_argument("--date-order", choices=["day-first", "month-first", "year-first"])
    parser.add_argument("--encoding", help="the text's encoding, where it is not detected")
    parser.add_argument("--sheet", help="the sheet to read, where several hold results")


def read_sheet(options: dict[str, Any]) -> "Sheet":
    """Reads the file that `add_file_arguments` asked for."""
    from ratings.sheets import SheetError, read_results

    try:
        with working("Reading"):
            return read_results(
                options["file"],
                columns={role: headers.split(",") for role, headers in options["column"]},
                **{name: options[name] for name in ("date_order", "encoding", "sheet")},
            )
    except SheetError as error:
        raise CommandError(f"{options['file']}: {error} {REMEDIES.get(error.option, '')}".strip()) from None
    except OSError as error:
        raise CommandError(f"{options['file']} can't be read: {error.strerror}.") from None


class ResultsCommand(OfflineCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        add_file_arguments(parser)
        parser.add_argument("--preset", choices=list(PRESETS), default="backgammon")
        parser.add_argument(
            "--set",
            type=assignment,
            action="append",
            default=[],
            metavar="SETTING=VALUE",
            help="change one of the preset's settings, as in start_rd=200",
        )
        parser.add_argument("--json", action="store_true", help="print JSON alone")

    def run_from_argv(self, argv: list[str]) -> None:
        # The process is this command's alone and soon over. Collecting garbage and starting threads for
        # linear algebra would only slow it.
        gc.disable()
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # So that `| head` ends it quietly.
        super().run_from_argv(argv)
        gc.freeze()

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            settings = PRESETS[options["preset"]].changed(**{k: _value(v) for k, v in options["set"]})
            sheet = read_sheet(options)
            if sheet.skipped:
                rows = counted(sheet.skipped, "row")
                self.stderr.write(f"Skipped {rows} with no outcome yet.", self.style.WARNING)
            if not len(sheet):
                raise CommandError(f"{options['file']} holds no results.")
            self.report(sheet, settings, options)
        except (SettingsError, ResultError) as error:
            raise CommandError(error) from None

    def report(self, sheet: "Sheet", settings: Settings, options: dict[str, Any]) -> None:
        raise NotImplementedError

    def table(
        self, headers: Sequence[str], rows: Iterable[Sequence[str]], left: Sequence[int] = (0,)
    ) -> None:
        """Padded by hand, because rich takes a millisecond a row and standings can have 100,000."""
        from rich.cells import cell_len

        lines = [headers, *rows]
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

        def padded(at: int, cell: str) -> str:
            space = " " * (widths[at] - cell_len(cell))
            return cell + space if at in left else space + cell

        text = ["  ".join(map(padded, range(len(widths)), line)).rstrip() for line in lines]
        self.stdout.write("\n".join([self.style.MIGRATE_LABEL(text[0]), *text[1:]]))


def _value(text: str) -> object:
    try:
        return json.loads(text.lower())
    except ValueError:
        return text.strip()

"""What the commands that read a results file share: their options, their errors and their tables."""

import gc
import json
import os
import signal
from argparse import ArgumentTypeError
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandError, CommandParser

from gammonchain.management.base import OfflineCommand
from gammonchain.terminal import working
from ratings.engine import PRESETS, ResultError, Settings, SettingsError

if TYPE_CHECKING:
    from ratings.sheets import Fault, Sheet

REMEDIES = {
    "columns": "Name a column by its header or its number: {columns}",
    "day": "Give it with --date, as in --date 2026-01-13.",
    "length": "--column length=HEADER names another, and --column length= none.",
    "skip_bad_rows": "Mend the file, or leave such rows out with --skip-bad-rows.",
    "team_separator": "--team-separator says what joins teammates, or none.",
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
    parser.add_argument("file", type=Path, help="results as CSV, TSV, XLSX or Markdown")
    parser.add_argument(
        "--column",
        type=assignment,
        action="append",
        default=[],
        metavar="ROLE=HEADER",
        help="read a role from another header, or column number; several, as in winner=WO,WD, make a team",
    )
    parser.add_argument("--date-order", choices=["day-first", "month-first", "year-first"])
    parser.add_argument("--encoding", help="the text's encoding, where it is not detected")
    parser.add_argument("--sheet", help="the sheet to read, where several hold results")
    parser.add_argument("--team-separator", metavar="TEXT", help="what joins teammates in a cell, or none")
    parser.add_argument("--date", type=iso_date, help="the date of a file that has none")
    parser.add_argument("--skip-bad-rows", action="store_true", help="name bad rows, and go on without them")


def file_options(options: dict[str, Any]) -> dict[str, Any]:
    """What `add_file_arguments` was told, as `read_results` takes it."""
    columns = {role: headers.split(",") for role, headers in options["column"]}
    names = "date_order", "encoding", "sheet", "team_separator", "skip_bad_rows"
    day = options["date"] or options.get("as_of")
    given = {name: options[name] for name in names} | {"columns": columns, "day": day and day.isoformat()}
    return {name: value for name, value in given.items() if value is not None}


@contextmanager
def explaining(file: Path) -> Iterator[None]:
    """Refuses a file with the cause, and the option that would settle it."""
    from ratings.sheets import SheetError

    try:
        yield
    except SheetError as error:
        columns = " ".join(f"--column {role}=…" for role in getattr(error, "missing", None) or ["winner"])
        remedy = REMEDIES.get(error.option, "").format(columns=columns)
        between = "\n" if "\n" in str(error) else " "
        raise CommandError(f"{file}: {error}{between}{remedy}".strip()) from None
    except OSError as error:
        raise CommandError(f"{file} can't be read: {error.strerror}.") from None


def remarks(sheet: "Sheet", faults: Iterable["Fault"]) -> list[str]:
    notes = [f"{note.text} {REMEDIES.get(note.option, '')}".strip() for note in sheet.remarks]
    return [f"{fault} It is left out." for fault in sorted(faults)] + notes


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
        from ratings.sheets import read_results

        try:
            settings = PRESETS[options["preset"]].changed(**{k: _value(v) for k, v in options["set"]})
            with explaining(options["file"]), working("Reading"):
                sheet = read_results(options["file"], **file_options(options))
            for said in remarks(sheet, sheet.faults):
                self.stderr.write(said, self.style.WARNING)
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

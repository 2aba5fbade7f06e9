import json
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandError, CommandParser

from gammonchain.management.resultsfile import ResultsCommand, iso_date
from gammonchain.terminal import working
from ratings.engine import PROVISIONAL_RD, Settings

if TYPE_CHECKING:
    from ratings.sheets import Sheet


class Command(ResultsCommand):
    help = "Prints the standings that a results file gives."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--as-of", type=iso_date, metavar="DATE", help="default: the last result's date")

    def report(self, sheet: "Sheet", settings: Settings, options: dict[str, Any]) -> None:
        from ratings.engine.history import rate_history

        with working("Rating"):
            history = rate_history(sheet.archive, settings, options["as_of"])
            standings = history.standings()
        if not standings:
            raise CommandError(
                f"There are no results by {history.as_of}: the first is on {sheet.archive.day(0)}."
            )
        if options["json"]:
            self.stdout.write(json.dumps([line._asdict() for line in standings]))
            return
        rated = len(sheet.archive.until(history.as_of))
        self.stdout.write(
            f"Standings on {history.as_of}. Players: {len(standings):,}. Results: {rated:,}.\n\n"
        )
        self.table(
            ["#", "Name", "Rating ", "RD", "Conservative", "Games", "Wins", "Tier", ""],
            (
                [
                    str(rank),
                    str(line.name),
                    f"{line.rating:.0f}{'?' if line.provisional else ' '}",
                    *(f"{figure:.0f}" for figure in (line.rd, line.conservative, line.games, line.wins)),
                    line.tier,
                    f"calibrating {line.games}/{settings.calibration_games}" * line.calibrating,
                ]
                for rank, line in enumerate(standings, 1)
            ),
            left=(1, 7, 8),
        )
        self.stdout.write(
            f"\nConservative is the rating less twice its RD. A ? marks an RD above {PROVISIONAL_RD}."
        )

import json
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser

from gammonchain.management.resultsfile import ResultsCommand, iso_date
from gammonchain.terminal import working
from ratings.engine import PRESETS, Settings

if TYPE_CHECKING:
    from ratings.engine.scores import Scores
    from ratings.sheets import Sheet


class Command(ResultsCommand):
    help = "Scores forecasts of a results file's later results, each made from earlier results only."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--test-from", type=iso_date, metavar="DATE", help="default: the last 30%%")
        parser.add_argument(
            "--tune", action="store_true", help="first fit the settings to the earlier results"
        )
        parser.add_argument("--compare", action="store_true", help="also score the presets and each variant")

    def report(self, sheet: "Sheet", settings: Settings, options: dict[str, Any]) -> None:
        from ratings.engine.forecasts import compare, forecast, split
        from ratings.engine.scores import FEW_PAIRS
        from ratings.engine.tuning import tune

        archive = sheet.archive
        start = split(archive, options["test_from"])
        if options["tune"]:
            with working(f"Tuning on {start:,} results"):
                settings = tune(archive.first(start), settings)
        with working("Forecasting"):
            forecasts = forecast(archive, settings, start)
            compared = compare(archive, settings, start) if options["compare"] else ()
            variants = {name: each.scores() for name, each in compared}
        scores, by_sides = forecasts.scores(), forecasts.scores_by_sides()
        if options["json"]:
            figures = _plain(scores) | {
                "settings": settings.to_dict(),
                "test_from": archive.day(start).isoformat(),
                "by_sides": {sides: _plain(each) for sides, each in by_sides.items()},
            }
            if variants:
                figures["compare"] = [{"name": name, **_plain(each)} for name, each in variants.items()]
            self.stdout.write(json.dumps(figures))
            return
        tested = len(archive) - start
        self.stdout.write(f"Forecasts from {archive.day(start)}: {tested:,} of {len(archive):,} results.")
        self.stdout.write("Lower is better. A coin's log loss is 0.6931.")
        if scores.pairs < FEW_PAIRS:
            self.stdout.write("These are too few results to tell small differences from luck.")
        sizes = {f"{sides} sides": each for sides, each in by_sides.items() if len(by_sides) > 1}
        self.score_table("Results", {"all": scores, **sizes})
        self.reliability_table(scores)
        if variants:
            self.score_table("Variant", variants)
        if options["tune"]:
            self.adoption(settings, options["preset"])

    def score_table(self, title: str, rows: dict[str, "Scores"]) -> None:
        self.stdout.write()
        self.table(
            [title, "Log loss", "Brier", "ECE", "Pairs"],
            ([name, *(f"{x:.4f}" for x in row[:3]), f"{row.pairs:,}"] for name, row in rows.items()),
        )

    def reliability_table(self, scores: "Scores") -> None:
        self.stdout.write()
        self.table(
            ["Favourite's chance", "Pairs", "Forecast", "Scored"],
            (
                [f"{b.low:.0%} to {b.high:.0%}", f"{b.pairs:,}", f"{b.forecast:.1%}", f"{b.outcome:.1%}"]
                for b in scores.bins
                if b.pairs
            ),
        )

    def adoption(self, settings: Settings, preset: str) -> None:
        before = PRESETS[preset].to_dict()
        changes = [f"--set {k}={str(v).lower()}" for k, v in settings.to_dict().items() if v != before[k]]
        self.stdout.write("\nTo rate with the tuned settings, add:")
        self.stdout.write(" \\\n".join(f"  {option}" for option in [f"--preset {preset}", *changes]))


def _plain(scores: "Scores") -> dict[str, Any]:
    return scores._asdict() | {"bins": [each._asdict() for each in scores.bins]}

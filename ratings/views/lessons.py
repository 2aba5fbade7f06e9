"""The worked examples of "How ratings are calculated", from the engine and a ladder's own settings."""

from collections.abc import Sequence
from dataclasses import fields
from datetime import date, timedelta

from ratings import engine
from ratings.display.rating_bar import Scale
from ratings.engine import Change, Rating, Settings, Side, State
from ratings.engine.settings import worded

EXAMPLE_RD, SETTLED_RD = 100, 60
GAP, WIDE_GAP = 200, 500
STREAK, FIRST_GAMES, WEEKS_AWAY = 5, 30, 52
SOME_DAY = date(2001, 1, 1)

Portraits = tuple[Scale, Sequence[tuple[str, Rating]]]


class Lessons:
    """Each public method gives one diagram. Unless it says otherwise, everyone is `even`."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.newcomer = settings, engine.newcomer(settings).rating
        self.even, self.veteran = self._player(), self._player(rd=0)
        self.strong = self._player(GAP)

    def first_games(self) -> list[Rating]:
        """A newcomer who wins two games in three."""
        ratings = [self.newcomer]
        for game in range(FIRST_GAMES):
            ratings.append(self._duel([ratings[-1]], [self.even], won=game % 3 != 1).after)
        return ratings

    def surprises(self) -> list[tuple[str, float]]:
        return [
            (f"{mine.rating:.0f} {verb} {theirs.rating:.0f}", self._duel([mine], [theirs], won=won).points)
            for verb, won in (("beats", True), ("loses to", False))
            for mine, theirs in ((self.even, self.strong), (self.strong, self.even))
        ]

    def lengths(self) -> list[tuple[str, float]]:
        return [
            (
                f"{length}-point, weight {engine.length_weight(self.settings, length):.2f}",
                self._duel([self.even], [self.even], length).points,
            )
            for length in (1, 3, 7, 25)
        ]

    def portraits(self) -> Portraits:
        rising = self.newcomer
        for _ in range(STREAK):
            rising = self._duel([rising], [self.even]).after
        return _drawn({"Newcomer": self.newcomer, "Five wins later": rising, "Regular": self.veteran})

    def recalibration(self) -> list[tuple[str, float]]:
        return [
            (f"{when}, against {theirs.rating:.0f}", self._duel([self.even], [theirs], won=False).points)
            for when, theirs in (("At the time", self.newcomer), ("Rated again", self._player(WIDE_GAP)))
        ]

    def teams(self) -> Portraits:
        pair = [self._player(GAP, SETTLED_RD), self._player(-GAP / 2, 2 * EXAMPLE_RD)]
        [against] = self._duel([self.even] * 2, pair).comparisons
        together = Rating(against.opponent_rating, against.opponent_rd)
        return _drawn({"One opponent": pair[0], "Their partner": pair[1], "Together": together})

    def doubles(self) -> float:
        return self._duel([self.even] * 2, [self.even] * 2).points

    def carry(self) -> list[tuple[str, float]]:
        players = self._player(-WIDE_GAP), self._player(WIDE_GAP)
        return [
            (f"{me.rating:.0f} beside {mate.rating:.0f}", self._duel([me, mate], [self.even] * 2).points)
            for me in players
            for mate in players
        ]

    def one_against_two(self) -> list[tuple[str, float]]:
        one, two = [self.even], [self.even] * 2
        return [
            (f"{who}, {outcome}", self._duel(mine, theirs, won=won).points)
            for who, mine, theirs in (("Alone", one, two), ("In the pair", two, one))
            for outcome, won in (("winning", True), ("losing", False))
        ]

    def table(self) -> list[tuple[str, float]]:
        places = "First", "Second", "Third", "Last"
        changes = engine.rate_result([Side([self.even], n) for n in range(len(places))], 1, self.settings)
        return [(place, change.points) for place, [change] in zip(places, changes, strict=True)]

    def table_weights(self) -> list[float]:
        return [engine.table_weight(self.settings, sides) for sides in (3, 4)]

    def year_away(self) -> list[Rating]:
        days = (SOME_DAY + timedelta(weeks=week) for week in range(WEEKS_AWAY + 1))
        return [engine.rating_on(State(self.veteran, SOME_DAY), day, self.settings) for day in days]

    def seasons(self) -> Portraits:
        portraits = {}
        for who, lead in ("Strong", WIDE_GAP), ("Weak", -1.5 * GAP):
            portraits[f"{who}, before"] = before = self._player(lead, SETTLED_RD)
            portraits[f"{who}, after"] = Rating(*engine.season_reset(self.settings, before.rating, before.rd))
        return _drawn(portraits)

    def tiers(self) -> list[tuple[str, str]]:
        cuts = [round(cut) for cut in engine.tier_cuts(self.settings)]
        return list(zip(engine.TIERS, [f"below {cuts[0]}", *(f"from {cut}" for cut in cuts)], strict=True))

    def every_setting(self) -> list[tuple[str, str]]:
        return [
            (each.metadata["label"], worded(getattr(self.settings, each.name))) for each in fields(Settings)
        ]

    def _player(self, lead: float = 0, rd: float = EXAMPLE_RD) -> Rating:
        allowed = max(self.settings.rd_floor, min(rd, self.settings.rd_ceiling))
        return self.newcomer._replace(rating=self.newcomer.rating + lead, rd=allowed)

    def _duel(self, mine: list[Rating], theirs: list[Rating], length: int = 1, *, won: bool = True) -> Change:
        return engine.rate_result([Side(mine, 1 if won else 3), Side(theirs, 2)], length, self.settings)[0][0]


def _drawn(portraits: dict[str, Rating]) -> Portraits:
    return Scale.around(portraits.values()), list(portraits.items())

from datetime import date

from django.db import models

from ratings import engine
from ratings.engine import Rating, State
from ratings.engine.seasons import tier_index
from ratings.models.ladder import Ladder
from ratings.models.member import Member

# The leaderboard lists players with this many games, unless asked otherwise.
LISTED_GAMES = 3
SORTS = ("conservative", "rating")
# A standing's activity is how many of these spans, in days, hold its last game.
ACTIVE_DAYS = (365, 90, 30)
# The columns that a leaderboard's filters set a minimum for.
FILTERS = ("games", "activity", "established")
# Wins, points for and points against.
Totals = tuple[int, float, float]


class Standing(models.Model):
    """A member's figures as they are shown, and the engine's state from which the next result is rated."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="standing")
    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="standings", db_index=False)
    rating = models.FloatField()
    rd = models.FloatField("RD")
    volatility = models.FloatField()
    conservative = models.FloatField()
    calibrating = models.BooleanField()
    established = models.BooleanField(help_text="Not provisional.")
    activity = models.PositiveSmallIntegerField(help_text="Higher for a more recent last game.")
    tier_index = models.PositiveSmallIntegerField()
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    points_for = models.FloatField(default=0)
    points_against = models.FloatField(default=0)
    last_played = models.DateField(null=True)
    played_rating = models.FloatField(help_text="Just after the last result, before any season reset.")
    played_rd = models.FloatField(
        "played RD", help_text="Just after the last result, before any idle growth."
    )
    month = models.JSONField(null=True, help_text="On a monthly ladder, that month's start and its sums.")
    first_pass = models.JSONField(
        null=True, help_text="The state without recalibration, from which the ladder learns its confidence."
    )
    ledger_total = models.FloatField(default=0, help_text="The sum of the member's ledger lines.")
    withheld = models.BooleanField(default=False, help_text="Rated as usual, but kept off the leaderboard.")

    class Meta:
        # With the filters' columns, these indexes answer a page's ranks without touching the table.
        indexes = [
            models.Index(
                fields=["ladder", f"-{sort}", "member", *FILTERS, "withheld"], name=f"standing_by_{sort}"
            )
            for sort in SORTS
        ] + [models.Index(fields=["member"], condition=models.Q(withheld=True), name="standing_withheld")]

    def __str__(self) -> str:
        return f"{self.rating:.0f} (RD {self.rd:.0f})"

    @classmethod
    def newcomer(cls, ladder: Ladder, member_id: int | None = None) -> "Standing":
        """The unsaved standing of someone without a rated result."""
        standing = cls(ladder=ladder, pk=member_id)
        standing.show(engine.newcomer(ladder.settings), ladder.as_of, ladder.settings)
        return standing

    @classmethod
    def of(cls, member: Member) -> "Standing":
        standing: Standing = getattr(member, "standing", None) or cls.newcomer(member.ladder)
        standing.member, standing.ladder = member, member.ladder
        return standing

    def show(self, state: State, day: date, settings: engine.Settings) -> None:
        """Takes on the engine's state, and the figures that it gives on `day`."""
        shown = engine.rating_on(state, day, settings)
        self.rating, self.rd, self.volatility = shown
        self.conservative, self.established = shown.conservative, not shown.provisional
        self.tier_index = tier_index(settings, shown.rating)
        last = state.last_played
        self.activity = sum((day - last).days <= days for days in ACTIVE_DAYS) if last else 0
        self.calibrating = engine.calibrating(state.games, state.last_played, day, settings)
        self.games, self.last_played = state.games, state.last_played
        self.played_rating, self.played_rd = state.rating.rating, state.rating.rd
        self.month = [*state.month_start, state.information, state.gain] if state.month_start else None

    def unexplained(self, settings: engine.Settings) -> float:
        """The part of the rating that has no ledger line yet."""
        return self.rating - settings.start_rating - self.ledger_total

    @property
    def state(self) -> State:
        played = Rating(self.played_rating, self.played_rd, self.volatility)
        if self.month:
            return State(played, self.last_played, self.games, Rating(*self.month[:3]), *self.month[3:])
        return State(played, self.last_played, self.games)

    @property
    def first_state(self) -> State:
        if not (figures := self.first_pass):
            return self.state
        start = Rating(*figures[3:6]) if figures[3:] else None
        return State(Rating(*figures[:3]), self.last_played, self.games, start, *figures[6:])

    @first_state.setter
    def first_state(self, state: State) -> None:
        month = (*state.month_start, state.information, state.gain) if state.month_start else ()
        self.first_pass = [*state.rating, *month]

    @property
    def totals(self) -> Totals:
        return self.wins, self.points_for, self.points_against

    @totals.setter
    def totals(self, totals: Totals) -> None:
        self.wins, self.points_for, self.points_against = totals

    @property
    def shown(self) -> Rating:
        return Rating(self.rating, self.rd, self.volatility)

    @property
    def provisional(self) -> bool:
        return not self.established

    @property
    def tier(self) -> str:
        return engine.TIERS[self.tier_index]

    @property
    def tiered(self) -> bool:
        """Pages give no tier to a provisional rating, which one win can move by several."""
        return self.established and self.games > 0

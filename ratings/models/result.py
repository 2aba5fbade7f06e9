from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, ClassVar

from django.db import models

from ratings.engine import Change, State, Turn
from ratings.models.ladder import ONLINE, Ladder
from ratings.models.member import Member
from ratings.models.standing import Totals


def title_of(length: int) -> str:
    return f"{length}-point match" if length else "Money game"


class ResultManager(models.Manager["Result"]):
    def counted(self) -> models.QuerySet["Result"]:
        return self.filter(rated=True, voided=False)

    def online(self) -> models.QuerySet["Result"]:
        """Each finished match has one of these, whatever else it counts on. It says if the match is void."""
        # With a join, SQLite might look for a match's result among all of the ladder's.
        return self.filter(models.Exists(Ladder.objects.filter(pk=models.OuterRef("ladder"), slug=ONLINE)))

    def void_of(self, match: str | models.OuterRef) -> models.QuerySet["Result"]:
        """Empty unless the match is void."""
        return self.online().filter(match_id=match, voided=True)

    def newest_id(self) -> int:
        """Results are stored under the ladder's lock, so under it any that this misses will be higher."""
        return self.aggregate(newest=models.Max("pk"))["newest"] or 0


class Result(models.Model):
    """A finished match or game. Those that are rated and not voided count, in order of time, then of id."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="results", db_index=False)
    at = models.DateTimeField()
    length = models.PositiveSmallIntegerField(help_text="0 for a money game.")
    rated = models.BooleanField(default=True)
    voided = models.BooleanField(default=False)
    awaits_lines = models.BooleanField(
        default=False, help_text="Entered late, so the next recomputation writes its ledger lines."
    )
    match_id = models.CharField(max_length=32, blank=True)
    ending = models.CharField(max_length=40, blank=True)

    objects: ClassVar[ResultManager] = ResultManager()
    # Set by lists that read many results' entries at once, which is quicker than a prefetch.
    loaded_entries: Sequence["Entry"] = ()
    # Set by a member's own list: what their rating was adjusted to before their next result, and by how much.
    adjusted: tuple[float, float] | None = None

    class Meta:
        indexes = [
            models.Index(fields=["ladder", "at", "id"], name="result_in_order"),
            models.Index(fields=["ladder", "id"], name="result_as_entered"),
            models.Index(
                fields=["ladder"], condition=models.Q(awaits_lines=True), name="result_awaits_lines"
            ),
            models.Index(fields=["match_id"], name="result_of_match"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["match_id", "ladder"], condition=~models.Q(match_id=""), name="result_once_per_match"
            )
        ]

    def __str__(self) -> str:
        return f"Result {self.pk} of {self.at:%Y-%m-%d}"

    def get_absolute_url(self) -> str:
        return f"/match/{self.match_id}" if self.match_id else ""

    @property
    def title(self) -> str:
        return title_of(self.length)

    @property
    def sides(self) -> list[list["Entry"]]:
        """The entries, side by side, in the order in which they were given."""
        entries = sorted(self.loaded_entries or self.entries.all(), key=attrgetter("side", "pk"))
        return [list(side) for _, side in groupby(entries, attrgetter("side"))]


class Entry(models.Model):
    """One member's part in a result, with their rating as it was shown then. Guests and bots have none.

    When a club's past changes, the figures become those that would have been shown.
    """

    result = models.ForeignKey(Result, models.CASCADE, related_name="entries")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="entries", db_index=False)
    at = models.DateTimeField(
        help_text="The result's time, repeated so that one index lists a member's results."
    )
    side = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField()
    won = models.BooleanField(help_text="Finished ahead of every other side.")
    points = models.FloatField(null=True)
    points_against = models.FloatField(help_text="The other sides' points together.")
    rating_before = models.FloatField(null=True)
    rd_before = models.FloatField("RD before", null=True)
    rating_after = models.FloatField(null=True)
    rd_after = models.FloatField("RD after", null=True)
    turn = models.CharField(
        max_length=12,
        blank=True,
        help_text="Why this member's result had the history rated again, if it did.",
    )
    games = models.PositiveIntegerField(null=True, help_text="With a turn, their matches up to this one.")
    recalibration = models.FloatField(
        null=True, help_text="What that added to their rating, after the result."
    )

    RATINGS = ("rating_before", "rd_before", "rating_after", "rd_after")
    # All that rating a result leaves on an entry.
    FIGURES = (*RATINGS, "turn", "games", "recalibration")

    class Meta:
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["member", "at", "result"], name="entry_of_member")]

    def __str__(self) -> str:
        return f"Place {self.place} in result {self.result_id}"

    @staticmethod
    def figures_of(after: State, change: Change, turn: Turn | None, caused: float | None) -> tuple[Any, ...]:
        """The values of FIGURES."""
        why = (turn.value, after.games) if turn else ("", None)
        return *change.before[:2], *change.after[:2], *why, caused

    @property
    def recalibrated(self) -> float:
        """The rating after the result and the recalibration that it caused."""
        return (self.rating_after or 0) + (self.recalibration or 0)

    def added_to(self, totals: Totals) -> Totals:
        wins, scored, conceded = totals
        return wins + self.won, scored + (self.points or 0), conceded + self.points_against

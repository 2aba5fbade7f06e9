from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse

from matches.models import Match, MatchOptions
from matches.models.match import random_id
from matches.table.timing import IDLE_LIMIT
from ratings.models import Player, Standing


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def pending(self) -> "ChallengeQuerySet":
        return self.filter(closed="")

    def on_offer(self) -> "ChallengeQuerySet":
        return self.pending().filter(listed=True, paused=False)

    def with_players(self) -> "ChallengeQuerySet":
        chairs = models.Prefetch("chairs", Chair.objects.select_related("player"))
        return self.select_related("poster").prefetch_related(chairs)


class Challenge(MatchOptions):
    """Becomes a match when all of its chairs are taken."""

    class Closed(models.TextChoices):
        STARTED = "started", "Somebody else got there first, and the match has begun."
        WITHDRAWN = "withdrawn", "This challenge has been withdrawn."
        DECLINED = "declined", "This challenge has been declined."
        LAPSED = "lapsed", "This challenge lapsed when its poster left."

    id = models.CharField(primary_key=True, max_length=10, default=random_id, editable=False)
    poster = models.ForeignKey(Player, models.CASCADE, related_name="challenges")
    poster_verified = models.BooleanField(help_text="At the time of posting.")
    rated = models.BooleanField(default=True)
    listed = models.BooleanField(default=True, help_text="Shown to all in the lobby.")
    paused = models.BooleanField(
        default=False, help_text="Out of the lobby while one of its players is away."
    )
    min_rating = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MaxValueValidator(9999)])
    max_rating = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MaxValueValidator(9999)])
    rematch_of = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="rematches")
    created = models.DateTimeField(auto_now_add=True, db_index=True)
    closed = models.CharField(max_length=10, choices=Closed, blank=True, db_index=True)
    match = models.OneToOneField(Match, models.CASCADE, null=True, blank=True, related_name="challenge")

    objects = ChallengeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.length_label} from {self.poster}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.id])

    def admits(self, rating: int) -> bool:
        return (self.min_rating or 0) <= rating and (self.max_rating is None or rating <= self.max_rating)

    @property
    def sides(self) -> list[list["Chair"]]:
        return [[chair for chair in self.chairs.all() if chair.side == side] for side in (0, 1)]

    @property
    def teams(self) -> str:
        """Such as "1v2", and empty for a duel."""
        return "" if len(self.chairs.all()) == 2 else "v".join(str(len(side)) for side in self.sides)

    @property
    def clock_label(self) -> str:
        return super().clock_label + f" ({IDLE_LIMIT})" * (self.clock == self.ClockName.NONE)

    @property
    def can_be_rated(self) -> bool:
        return self.rated and self.poster_verified

    @property
    def range_label(self) -> str:
        if self.min_rating is None:
            return "" if self.max_rating is None else f"up to {self.max_rating}"
        return (
            f"{self.min_rating} and up" if self.max_rating is None else f"{self.min_rating}–{self.max_rating}"
        )


class Chair(models.Model):
    """A seat in a challenge: free, kept for one player, or taken."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="chairs")
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="chairs")
    kept = models.BooleanField(
        default=False, help_text="For its player alone, so there is no match without them."
    )
    taken = models.BooleanField(default=False)
    away_since = models.BigIntegerField(null=True, editable=False)
    standing: Standing | None = None
    """The player's rating, where a page has looked it up."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"A chair in {self.challenge_id}"

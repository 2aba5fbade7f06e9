import json
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.db import models

from ratings import names
from ratings.engine import PRESETS, Settings, SettingsError
from ratings.models.player import Player

ONLINE = "online"


def today() -> date:
    return datetime.now(UTC).date()


@lru_cache(maxsize=256)
def _settings(preset: str, overrides: str) -> Settings:
    return PRESETS[preset].changed(**json.loads(overrides))


class LadderManager(models.Manager["Ladder"]):
    def online(self) -> "Ladder":
        """The ladder of matches played on this site, made on first use."""
        return self.get_or_create(slug=ONLINE, defaults={"name": "Online"})[0]

    def locked(self, pk: int) -> "Ladder":
        """A fresh copy, locked until the transaction ends. Whatever changes standings starts here."""
        return self.select_for_update(no_key=True).get(pk=pk)


class Ladder(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=80)
    preset = models.CharField(max_length=20, choices=[(name, name) for name in PRESETS], default="backgammon")
    overrides = models.JSONField(
        default=dict, blank=True, help_text='Settings that differ from the preset, such as {"start_rd": 200}.'
    )
    as_of = models.DateField(default=today, editable=False, help_text="The day that the standings are for.")
    latest_at = models.DateTimeField(null=True, editable=False, help_text="No rated result is later.")

    objects: ClassVar[LadderManager] = LadderManager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return "/leaderboard" if self.is_online else self.root

    def clean(self) -> None:
        self.overrides = self.overrides or {}
        if not isinstance(self.overrides, dict):
            raise ValidationError({"overrides": 'Give names and values, such as {"start_rd": 200}.'})
        try:
            if self.preset in PRESETS:
                PRESETS[self.preset].changed(**self.overrides)
        except SettingsError as error:
            raise ValidationError({"overrides": str(error)}) from None

    @property
    def is_online(self) -> bool:
        return self.slug == ONLINE

    @property
    def root(self) -> str:
        """What stands before /matches and /ratings in this ladder's addresses."""
        return "" if self.is_online else f"/ladders/{self.slug}"

    @property
    def settings(self) -> Settings:
        return _settings(self.preset, json.dumps(self.overrides) if self.overrides else "{}")


class Member(models.Model):
    """Someone on a ladder. Online that is always a player; a club's member may be just a name."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="members")
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="members", db_index=False
    )
    name = models.CharField(
        max_length=100,
        blank=True,
        validators=[names.validate_name],
        help_text="Empty on the online ladder, which shows the player's own name.",
    )
    folded = models.TextField(editable=False, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "ladder"], name="member_once_per_player"),
            models.UniqueConstraint(
                fields=["ladder", "folded"], condition=~models.Q(folded=""), name="member_once_per_name"
            ),
            models.CheckConstraint(
                condition=models.Q(player__isnull=False) | ~models.Q(name=""), name="member_has_a_name"
            ),
        ]

    def __str__(self) -> str:
        return self.name or str(self.player)

    def save(self, **options: Any) -> None:
        self.folded = names.fold(self.name)
        if "name" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "folded"}
        super().save(**options)

    def get_absolute_url(self) -> str:
        if self.ladder.is_online and self.player:
            return self.player.get_absolute_url()
        return f"{self.ladder.root}/member/{self.pk}"

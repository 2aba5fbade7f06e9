import secrets
from functools import cache

import msgspec
from django.db import models

from core.signing import Key
from matches.fairness.sitechain import GENESIS, Entry
from matches.fairness.terms import ChainHead
from matches.models.match import Match


def new_secret() -> str:
    return secrets.token_hex(32)


class Site(models.Model):
    """One row: the server's key. Locking it puts the site chain's entries in single file."""

    secret = models.CharField(max_length=64, default=new_secret, editable=False)

    def __str__(self) -> str:
        return "This site"

    @staticmethod
    @cache
    def key() -> Key:
        return Key(bytes.fromhex(Site.objects.get_or_create(pk=1)[0].secret))


class ChainEntryQuerySet(models.QuerySet["ChainEntry"]):
    def newest(self) -> Entry | None:
        row = self.order_by("position").last()
        return row.entry if row else None

    def head(self) -> ChainHead:
        return last.head if (last := self.newest()) else GENESIS


class ChainEntry(models.Model):
    position = models.PositiveBigIntegerField(primary_key=True)
    body = models.TextField()
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="entry")
    site_time = models.BigIntegerField(null=True, editable=False)
    """When it was signed, which shows how much time has passed since at the least."""

    objects = ChainEntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "site chain"

    def __str__(self) -> str:
        return f"Entry {self.position}"

    @property
    def entry(self) -> Entry:
        return msgspec.json.decode(self.body, type=Entry)

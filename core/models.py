from django.db import models


class Pulse(models.Model):
    """One row: when any process was last known to be running, and how long the site has been down in all."""

    at = models.BigIntegerField()
    """Site time plus downtime."""
    downtime = models.BigIntegerField(default=0)
    stamped = models.DateTimeField(null=True)
    """By the database's clock, from which a process that starts learns how old the pulse is."""

    def __str__(self) -> str:
        return "The site's pulse"


class RateLimitCount(models.Model):
    """How much of one rate limit somebody has used in one window. See `core.rate_limits`."""

    key = models.CharField(primary_key=True, max_length=80)
    used = models.PositiveIntegerField()
    expires = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return self.key

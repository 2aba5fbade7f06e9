from django.db import models


class Job(models.Model):
    """Background work, which one process at a time takes up. See `core.leases`."""

    lease = models.CharField(max_length=50, default="", editable=False)
    """Empty until it is taken, and then its holder's token and a count of renewals."""
    attempts = models.PositiveIntegerField(default=0, editable=False)
    """How many have begun since the last that ended well."""
    due = models.BigIntegerField(default=0, editable=False)
    """No process starts on it before this site time."""

    class Meta:
        abstract = True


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

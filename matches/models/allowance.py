from django.db import models


class Allowance(models.Model):
    """How much of one rate limit somebody has used in one window. See `core.rate_limits`."""

    key = models.CharField(primary_key=True, max_length=80)
    used = models.PositiveIntegerField()
    expires = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return self.key

import secrets

from django.db import DatabaseError


def session_secret() -> str:
    """Derived from the site's key, so every host on one database agrees on it and a backup carries it."""
    # Settings load this module before there are any models.
    from matches.fairness.links import derive
    from matches.models import Site

    try:
        return derive(Site.key().secret, "", "sessions").hex()
    except DatabaseError:
        # Django's checks look at the key before the first migration, when there is nothing to sign yet.
        return secrets.token_hex(32)

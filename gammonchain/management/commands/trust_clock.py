from typing import Any

from django.utils import timezone

from gammonchain.clock import put_dates_right
from gammonchain.hosting.migrating import migrate
from gammonchain.management.base import SiteCommand


class Command(SiteCommand):
    help = "Takes this host's clock to be right, and for good moves results that are dated later to now."

    def handle(self, **_: Any) -> None:
        migrate()
        put_dates_right(trusting=True)
        self.stdout.write(f"No match is now dated later than {timezone.now():%Y-%m-%d %H:%M} UTC.")

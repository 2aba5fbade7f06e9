"""Site time: a clock in milliseconds that stands still while the site is down.

Every deadline is in site time, so an outage costs nobody clock time or grace, and forgiving it is one write.
"""

import time

from django.db.models import F

from matches.models import Pulse

BEAT = 1000
# Longer than any pause between beats on a working site.
OUTAGE = 3000
# Browsers retry every few seconds, so they can't all be back the moment that the site is.
RECONNECTING = 5000

_last: Pulse | None = None
_faltered = 0


def wall_time() -> int:
    return time.time_ns() // 1_000_000


def site_time() -> int:
    now = wall_time()
    pulse = _last if _last and 0 <= now - _last.at < BEAT else beat()
    return now - pulse.downtime


def falter() -> None:
    """Something couldn't be stored. On a full disk the pulse may still get through, but the site is down."""
    global _faltered
    _faltered = wall_time()


def beat(*, starting: bool = False) -> Pulse:
    """Record that the site is up, after forgiving the gap if it was not."""
    global _last
    now = wall_time()
    # A restart may be quicker than an outage, but it drops every socket all the same.
    silent = Pulse.objects.filter(at__lt=now - (3 * BEAT // 2 if starting else OUTAGE))
    if not silent.update(at=now, downtime=F("downtime") + now - F("at") + RECONNECTING):
        lost = now - F("at") if now < _faltered + OUTAGE else 0
        Pulse.objects.update(at=now, downtime=F("downtime") + lost)
    _last = Pulse.objects.get_or_create(pk=1, defaults={"at": now})[0]
    return _last

"""Site time: a clock in milliseconds that stands still while the site is down, and that nobody can set.

Every deadline is in site time, so an outage costs nobody clock time or grace, and forgiving it is one write.
Each process counts on its own steady clock from the pulse, by which they all agree.
"""

import time
from datetime import timedelta

from django.db.models import F
from django.db.models.functions import Now

from core.models import Pulse

BEAT = 1000
# Longer than any pause between beats on a working site.
OUTAGE = 3000
# Browsers retry every few seconds, so they can't all be back the moment that the site is.
RECONNECTING = 5000


def wall_time() -> int:
    """For dates alone. It can jump either way, so it measures nothing."""
    return time.time_ns() // 1_000_000


def steady_time() -> int:
    """It never jumps, but means nothing to another host."""
    return time.monotonic_ns() // 1_000_000


class Timekeeper:
    """One process's part in site time."""

    def __init__(self) -> None:
        self._pulse: Pulse | None = None
        self._ahead = 0
        """What to add to steady time to get the pulse's."""
        self._beaten = self._faltered = float("-inf")

    def site_time(self) -> int:
        """It only reads, so it waits for no writer."""
        pulse = self._pulse
        if not (pulse and self._now() - pulse.at < BEAT) and not (pulse := self._read()):
            return wall_time()
        down = (now := self._now()) - pulse.at > OUTAGE
        return (pulse.at - RECONNECTING if down else now) - pulse.downtime

    def beat(self, *, starting: bool = False) -> Pulse:
        """Record that the site is up, after forgiving the gap if it was not."""
        if not (self._pulse or self._read()):
            Pulse.objects.get_or_create(pk=1, defaults={"at": wall_time(), "stamped": Now()})
            self._read()
        now, began = self._now(), steady_time()
        forgiven = F("downtime") + now - F("at")
        # A restart may be quicker than an outage, but it drops every socket all the same.
        silent = Pulse.objects.filter(at__lt=now - (3 * BEAT // 2 if starting else OUTAGE))
        if not silent.update(at=now, stamped=Now(), downtime=forgiven + RECONNECTING):
            downtime = forgiven if began < self._faltered + OUTAGE else F("downtime")
            Pulse.objects.filter(at__lte=now).update(at=now, stamped=Now(), downtime=downtime)
        self._beaten = steady_time()
        return self._read() or self.beat()

    def falter(self) -> None:
        """A write failed. On a full disk the pulse may still get through, but the site is down."""
        self._faltered = steady_time()

    def is_storing(self) -> bool:
        """Whether this process's writes have been getting through."""
        return self._faltered <= steady_time() - OUTAGE <= self._beaten + BEAT

    def _now(self) -> int:
        return steady_time() + self._ahead

    def _read(self) -> Pulse | None:
        pulse = Pulse.objects.annotate(age=Now() - F("stamped")).first()
        if pulse and (self._pulse is None or self._now() < pulse.at):
            # The database's clock says how long ago that was. If it jumped meanwhile, that is forgiven too.
            age = OUTAGE if pulse.age is None else abs(pulse.age) // timedelta(milliseconds=1)
            self._ahead = pulse.at + age - steady_time()
        self._pulse = pulse
        return pulse


keeper = Timekeeper()


def site_time() -> int:
    return keeper.site_time()

"""After a host's clock has gone back: nothing that it dated stays in the future."""

import logging
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from core import uptime
from matches.records.dating import LEEWAY, clock_is_believable, newest_if_ahead, set_chain_back
from moderation.models import Concern, Gift, Quit, Sanction
from ratings.results.redating import turn_back

# For a host that was ahead and has left. Hosts that disagree undo each other's dates no oftener than this.
LOOK_ANYWAY = 10 * 60_000
logger = logging.getLogger(__name__)


class ClockWatch:
    """Puts dates right at the start, whenever this host's clock has gone back, and now and then."""

    def __init__(self) -> None:
        self._lead, self._next = 0, float("-inf")

    def look(self) -> bool:
        now = uptime.steady_time()
        lead = uptime.wall_time() - now
        if due := lead < self._lead - LEEWAY or now >= self._next:
            put_dates_right()
            self._next = now + LOOK_ANYWAY
        self._lead = lead
        return due


def put_dates_right(*, trusting: bool = False) -> None:
    now = timezone.now()
    if not (trusting or clock_is_believable()):
        if newest_if_ahead():
            logger.warning("The clock seems slow. If it is right, run `gammonchain trust_clock`.")
        return
    set_chain_back()
    soon = now + timedelta(milliseconds=LEEWAY)
    turn_back(soon.date())
    # These count against a player for some time from their dates.
    for model in (Quit, Gift, Concern):
        if (ahead := model.objects.filter(at__gt=soon)).exists():
            ahead.update(at=now)
    if (sanctions := Sanction._base_manager.filter(at__gt=soon)).exists():
        sanctions.update(until=now + (F("until") - F("at")), at=now)

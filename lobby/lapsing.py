"""What becomes of a challenge whose players leave the site."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from core.uptime import site_time
from lobby.challenges import announce, vacate
from lobby.models import Chair, Challenge
from matches.models import Connection
from matches.play.starting import seating_lock

# A stranger who accepts expects to play at once, so an open challenge leaves the lobby this soon.
PAUSE = 5_000
# A page can be slow to load, and a phone drops its socket while a link is pasted into another app.
GRACE = 120_000


def lapse_challenges() -> None:
    taken = Chair.objects.filter(challenge__closed="", taken=True)
    if not taken.exists():
        return
    now, here = site_time(), Exists(Connection.objects.filter(player=OuterRef("player")))
    with seating_lock():
        taken.filter(here, away_since__isnull=False).update(away_since=None)
        taken.filter(~here, away_since=None).update(away_since=now)
        vacate(taken.filter(away_since__lte=now - GRACE), Challenge.Closed.LAPSED)
        away = Exists(Chair.objects.filter(challenge=OuterRef("pk"), away_since__lte=now - PAUSE))
        for challenge in Challenge.objects.pending().filter(listed=True).exclude(paused=away):
            challenge.paused = not challenge.paused
            challenge.save(update_fields=["paused"])
            announce(challenge)


def forget_closed_challenges() -> None:
    """They stay a while, so that an old link can say what became of it."""
    Challenge.objects.filter(created__lt=timezone.now() - timedelta(days=2)).exclude(closed="").delete()

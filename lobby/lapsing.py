"""A challenge lapses when its poster leaves the site, and a chair is freed when its player does."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from lobby.challenges import lobby_lock, vacate
from lobby.models import Chair, Challenge
from matches.live.uptime import site_time
from matches.models import Connection

# Long enough to load another page.
GRACE = 5_000
# A phone drops its socket while its owner pastes the link into another app.
LINK_GRACE = 120_000


def lapse_challenges() -> None:
    taken = Chair.objects.filter(challenge__closed="", taken=True)
    if not taken.exists():
        return
    now, here = site_time(), Exists(Connection.objects.filter(player=OuterRef("player")))
    by_link = Q(challenge__listed=False) & Exists(
        Chair.objects.filter(challenge=OuterRef("challenge"), player=None)
    )
    with lobby_lock():
        taken.filter(here, away_since__isnull=False).update(away_since=None)
        taken.filter(~here, away_since=None).update(away_since=now)
        gone = Q(away_since__lte=now - LINK_GRACE) | (Q(away_since__lte=now - GRACE) & ~by_link)
        vacate(taken.filter(gone), Challenge.Closed.LAPSED)
        # Closed ones stay a while, so that an old link can say what became of it.
        Challenge.objects.filter(created__lt=timezone.now() - timedelta(days=2)).exclude(closed="").delete()

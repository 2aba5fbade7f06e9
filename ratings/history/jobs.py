"""Jobs on a ladder's history. Any number of workers may run them; the web process should not."""

from django.db.models import F

from core.leases import do_next
from core.uptime import site_time
from ratings.history.assessing import assess
from ratings.history.snapshots import take
from ratings.models import Assessment, Ladder, Snapshot

PATIENCE = 300


def run_history_job() -> bool:
    """Makes one snapshot, since someone is waiting for it, or else one assessment. True if it did."""
    asked = Snapshot.objects.filter(made=None).order_by("pk")
    # Anyone can keep asking for new days, so each snapshot is followed by as long a time for other work.
    resting = Snapshot.objects.filter(due__gt=site_time())
    if not resting.exists() and do_next(asked, PATIENCE, lambda snapshot, _: take(snapshot)):
        return True
    for ladder in Ladder.objects.filter(assessment=None).exclude(latest_at=None):
        Assessment.objects.get_or_create(ladder=ladder)
    outdated = Assessment.objects.exclude(revision=F("ladder__revision")).order_by("due", "pk")
    return do_next(outdated, PATIENCE, lambda assessment, _: assess(assessment))

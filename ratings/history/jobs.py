"""Jobs on a ladder's history. Any number of workers may run them; the web process should not."""

from django.db.models import F
from django.utils import timezone

from ratings.history.assessing import assess
from ratings.history.snapshots import take
from ratings.models import Assessment, Ladder, Snapshot


def run_history_job() -> bool:
    """Makes one snapshot, since someone is waiting for it, or else one assessment. True if it did."""
    snapshot = Snapshot.objects.filter(made=None, due__lte=timezone.now()).order_by("due").first()
    # Anyone can keep asking for new days, so each snapshot is followed by as long a time for other work.
    resting = Snapshot.objects.filter(due__gt=timezone.now()).exclude(made=None)
    if snapshot and not resting.exists() and snapshot.claim():
        take(snapshot)
        return True
    for ladder in Ladder.objects.filter(assessment=None).exclude(latest_at=None):
        Assessment.objects.get_or_create(ladder=ladder)
    outdated = Assessment.objects.filter(due__lte=timezone.now()).exclude(revision=F("ladder__revision"))
    assessment = outdated.order_by("due").first()
    if assessment and assessment.claim():
        assess(assessment)
        return True
    return False

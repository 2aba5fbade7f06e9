from datetime import date

from django.db import transaction

from ratings.models import Ladder
from ratings.recomputation.past import Past, read_past


def read_history(ladder_id: int, until: date | None = None) -> tuple[Ladder, Past]:
    """Taking the lock waits out any change in progress, and a later one will outdate what is read."""
    with transaction.atomic():
        ladder = Ladder.objects.locked(ladder_id)
        newest = ladder.results.newest_id()
    return ladder, read_past(ladder, newest, until)

"""Taking a club off the site, for its founder or an admin."""

from django.db.models import QuerySet, Sum

from clubs.models import Import
from ratings.models import Ladder, LedgerLine, Player, Result

# A club is deleted in one transaction, during which nobody else can write to SQLite.
MOST_ENTRIES_TO_DELETE = 20_000
RESULTS_AT_A_TIME = 500


def may_delete(ladder: Ladder, organiser: Player) -> bool:
    """A co-organiser can't remove the founder, and so can't take the founder's ladder away."""
    founder = ladder.organisers.filter(founder=True, player__status=Player.Status.ACTIVE)
    return not founder.exclude(player=organiser).exists()


def imports_in_the_way(ladder: Ladder) -> QuerySet[Import]:
    imports = ladder.imports.filter(state__in=Import.STORED)
    large = imports.aggregate(entries=Sum("entries", default=0))["entries"] > MOST_ENTRIES_TO_DELETE
    return imports if large else imports.filter(state__in=Import.BUSY)


def delete_club(ladder: Ladder) -> None:
    """Call it under the ladder's lock. Django's own cascade takes time in the square of the results."""
    LedgerLine.objects.filter(member__ladder=ladder).delete()
    while ids := list(ladder.results.values_list("pk", flat=True)[:RESULTS_AT_A_TIME]):
        Result.objects.filter(pk__in=ids).only("pk").delete()
    ladder.delete()

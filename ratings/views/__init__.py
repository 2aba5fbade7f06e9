"""Each page takes the slug of the ladder to show."""

from django.http import Http404, HttpRequest

from ratings.models import Ladder, Member


def ladder_or_404(slug: str) -> Ladder:
    try:
        return Ladder.objects.by_slug(slug)
    except Ladder.DoesNotExist:
        raise Http404("There is no such ladder.") from None


def visitor_on(ladder: Ladder, request: HttpRequest) -> Member | None:
    """The signed-in player's membership, if they have a rated game there."""
    pk = request.user.pk
    return ladder.members.filter(player=pk, standing__games__gt=0).first() if pk else None

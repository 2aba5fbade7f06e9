"""Each page takes the slug of the ladder to show."""

from django.http import Http404

from ratings.models import Ladder


def ladder_or_404(slug: str) -> Ladder:
    try:
        return Ladder.objects.by_slug(slug)
    except Ladder.DoesNotExist:
        raise Http404("There is no such ladder.") from None

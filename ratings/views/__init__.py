"""Each page takes the slug of the ladder to show."""

from django import forms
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


def number_in(request: HttpRequest, name: str) -> int | None:
    """A number from the address, if it holds a possible one."""
    try:
        return int(forms.IntegerField(min_value=1, max_value=2**63 - 1).clean(request.GET.get(name)))
    except forms.ValidationError:
        return None


def page_in(request: HttpRequest) -> int:
    return min(number_in(request, "page") or 1, 10**6)

"""The match index and the players' pages."""

from math import ceil

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from ratings.bands import Scale, top
from ratings.board import Board
from ratings.index import latest_results
from ratings.models import Ladder, Member, Player, Standing
from ratings.views import ladder_or_404
from ratings.views.leaderboard import PAGE


class Paging(forms.Form):
    before = forms.IntegerField(min_value=1, max_value=2**63 - 1)


@require_safe
def matches(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = ladder_or_404(slug)
    index = latest_results(ladder, before=_before(request))
    return render(request, "ratings/matches.html", {"ladder": ladder, "index": index})


@require_safe
def player(request: HttpRequest, pub: str) -> HttpResponse:
    return _profile(request, Member.of(get_object_or_404(Player, pub=pub.lower()), Ladder.objects.online()))


@require_safe
def member(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    members = ladder_or_404(slug).members.exclude(name="")
    return _profile(request, get_object_or_404(members.select_related("player", "standing"), pk=pk))


def _profile(request: HttpRequest, member: Member) -> HttpResponse:
    ladder, standing = member.ladder, Standing.of(member)
    board = Board(ladder)
    rank = board.ranks([standing]).get(standing.pk)
    context = {
        "ladder": ladder,
        "member": member,
        "standing": standing,
        "board": board,
        "rank": rank,
        "rank_page": rank and ceil(rank / PAGE),
        "scale": Scale.around([standing.shown, Standing.newcomer(ladder).shown]),
        "top": top(standing.shown),
        "index": latest_results(ladder, member, _before(request)),
    }
    return render(request, "ratings/player.html", context)


def _before(request: HttpRequest) -> int | None:
    form = Paging(request.GET)
    return form.cleaned_data["before"] if form.is_valid() else None

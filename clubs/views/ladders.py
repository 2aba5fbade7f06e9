"""The list of clubs, founding one, and a club's log."""

from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.forms import GAMES, LadderForm
from clubs.models import Club
from clubs.organising import found_ladder
from clubs.views import club_or_404, done, searched_for
from core.paging import counted_page
from core.refusals import Refusal
from core.wording import Wording
from ratings.models import Player, Standing

PAGE = 50


def ladders(request: HttpRequest) -> HttpResponse:
    player = request.user if isinstance(request.user, Player) and request.user.verified else None
    form = LadderForm(request.POST if request.method == "POST" else None)
    if form.is_bound and not player:
        return redirect_to_login(request.path)
    if form.is_valid():
        try:
            given = form.cleaned_data
            ladder = found_ladder(given["name"], given["preset"], player, zone=given["browser_zone"])
        except Refusal as error:
            form.add_error(None, str(error))
        else:
            return done(
                request, "Your ladder is ready. Enter a result, or import a spreadsheet.", ladder.root
            )
    clubs = Club.objects.order_by(F("latest_at").desc(nulls_last=True), "pk")
    text = searched_for(request, 80).strip()
    page = counted_page(clubs.filter(plain__contains=text), request, PAGE)
    own = []
    if player:
        ids = Q(pk__in=player.organising.values("ladder")) | Q(pk__in=player.members.values("ladder"))
        own = list(clubs.filter(ids))
    rated = Standing.objects.filter(ladder__in=[*own, *page], games__gt=0)
    sizes = dict(rated.values_list("ladder").annotate(size=Count("pk")))
    mine, listed = ([(each, sizes.get(each.pk, 0)) for each in some] for some in (own, page))
    context = {"form": form, "page": page, "q": text, "mine": mine, "listed": listed, "games": GAMES}
    return render(request, "clubs/ladders.html", context, status=400 if form.errors else 200)


@require_safe
def log(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = club_or_404(slug)
    page = counted_page(ladder.log.select_related("actor").order_by("-pk"), request, PAGE)
    known_as: dict[int | None, str] = dict(
        ladder.members.filter(player__in={line.actor_id for line in page}).values_list("player", "name")
    )
    texts = zip(page, Wording().of(line.text for line in page), strict=True)
    lines = [(line, text, known_as.get(line.actor_id) or line.actor) for line, text in texts]
    return render(request, "clubs/log.html", {"ladder": ladder, "page": page, "lines": lines})

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header

from matches.models import ChainEntry, DiceCount, Match, Site
from matches.records.chain import log_of, record_of
from matches.records.dice_statistics import Rolls, Share

CHART_HEIGHT = 100


def fairness(request: HttpRequest) -> HttpResponse:
    stored = {
        row.player_id: row for row in DiceCount.objects.filter(Q(player=None) | Q(player=request.user.pk))
    }
    site, own = stored.get(None), stored.get(request.user.pk or 0)
    counts = [("All dice on this site", site.own)] if site else []
    counts += [("Your dice", own.own), ("Your opponents' dice", own.against)] if own else []
    page = {
        "charts": [(title, Rolls(rolls), _bars(Rolls(rolls).shares)) for title, rolls in counts if rolls],
        "has_own": own is not None,
        "latest": ChainEntry.objects.exclude(match=None).order_by("position").last(),
        "site_key": Site.key().public,
    }
    return render(request, "matches/fairness.html", page)


def proof(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match.objects.with_players(), pk=match_id)
    table = match.table
    # What the page says of the match, which the log that it then fetches must bear out.
    claims = {
        "match": match.id,
        "length": match.length,
        "seats": [{"side": seat.side, "key": seat.key} for seat in table.seats],
        "log": table.log and {"count": table.log.count, "head": table.log.head},
        "over": table.over,
        "sealed": match.has_record,
    }
    return render(request, "matches/proof.html", {"match": match, "claims": claims})


def log(request: HttpRequest, match_id: str) -> HttpResponse:
    return HttpResponse(log_of(get_object_or_404(Match, pk=match_id)), "application/json")


def record(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    if not match.has_record:
        raise Http404("Only a match that ended with a winner has a record.")
    disposition = content_disposition_header(True, f"gammonchain-{match.id}.json")
    return HttpResponse(record_of(match), "application/json", headers={"Content-Disposition": disposition})


def _bars(shares: list[Share]) -> list[dict[str, object]]:
    """Each share as a dot on the band in which fair dice land, all on one scale around a sixth."""
    fair = 100 / 6
    reach = 1.1 * max(abs(value - fair) for share in shares for value in (share.percent, *share.fair_range))

    def y(percent: float) -> float:
        return round(CHART_HEIGHT / 2 * (1 - (percent - fair) / reach), 1)

    return [
        {
            "share": share,
            "x": 25 + 45 * place + 12 * (place == 6),
            "dot": y(share.percent),
            "top": y(share.fair_range[1]),
            "bottom": y(share.fair_range[0]),
        }
        for place, share in enumerate(shares)
    ]

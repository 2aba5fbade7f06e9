"""Players' ratings as they stand, for the lobby and the table."""

from collections.abc import Iterable, Mapping, Sequence

from django.db.models import F

from ratings.models import Ladder, Player, Standing


def current_standings(ladder: Ladder, players: Iterable[Player]) -> dict[int, Standing]:
    """Standings by player id, in one query. Newcomers get starting figures; guests and bots get none."""
    wanted = {player.pk for player in players if player.verified}
    # Filtering on the member's ladder lets the database start from the few members, not from the standings.
    stored = Standing.objects.filter(member__ladder=ladder, member__player__in=wanted)
    standings: dict[int, Standing] = {}
    for standing in stored.annotate(player_id=F("member__player")):
        standing.ladder = ladder
        standings[standing.player_id] = standing
    return standings | {pk: Standing.newcomer(ladder) for pk in wanted - standings.keys()}


def win_chance(
    standings: Mapping[int, Standing], side: Sequence[Player], other: Sequence[Player], length: int
) -> float | None:
    """The calibrated chance that `side` beats `other`, from `current_standings`, if all have a rating."""
    if any(player.pk not in standings for player in (*side, *other)):
        return None
    ours, theirs = ([standings[player.pk].shown for player in team] for team in (side, other))
    ladder = standings[side[0].pk].ladder
    return ladder.confidence.chance(ours, theirs, length, ladder.settings)

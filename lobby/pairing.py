"""Ways into a match that accept a waiting challenge if one fits, and post one if not."""

from lobby.challenges import CannotJoin, accept, post
from lobby.models import Challenge
from matches.bots.availability import why_no_bots
from matches.models import Match
from matches.play.starting import seating_lock, start_match
from ratings.models import Player

QUICK_LENGTHS = (1, 3, 5, 7)


@seating_lock()
def pair_quickly(player: Player, length: int) -> Challenge:
    """Rated for a verified player and unrated for a guest, so that a guest never spoils a rated wait."""
    fitting = Challenge.objects.on_offer().filter(length=length, clock=Match.ClockName.NORMAL)
    duels = [
        challenge
        for challenge in fitting.with_players().order_by("created")
        if challenge.can_be_rated == player.verified and not challenge.teams
    ]
    for challenge in duels:
        try:
            return accept(challenge.pk, player)
        except CannotJoin:
            continue
    own = next((challenge for challenge in duels if challenge.poster == player), None)
    return own or post(Challenge(poster=player, length=length, rated=player.verified), [[player], [None]])


@seating_lock()
def rematch(match: Match, player: Player) -> Challenge | Match:
    if not match.ended or not match.seats_of(player.pk):
        raise CannotJoin("Only a finished match's players can ask for a rematch.")
    if not match.between_people:
        if not match.one_device and (reason := why_no_bots(hurried=True)):
            raise CannotJoin(reason)
        return start_match(match.sides, match, origin=Match.Origin.REMATCH, one_device=match.one_device)
    if waiting := Challenge.objects.pending().filter(rematch_of=match).first():
        agreed = waiting.chairs.filter(player=player, taken=True).exists()
        return waiting if agreed else accept(waiting.pk, player)
    options = {"length": match.length, "jacoby": match.jacoby, "clock": match.clock}
    rated = match.table.rated
    return post(Challenge(poster=player, rated=rated, listed=False, rematch_of=match, **options), match.sides)

"""Posting, taking and closing challenges."""

from collections.abc import Iterable, Sequence

from accounts.signals import pairing
from core.fanout import publish
from core.refusals import Refusal
from lobby.models import Chair, Challenge
from matches.models import Match
from matches.play.starting import require_no_match, seating_lock, start_match
from ratings.models import Ladder, Player
from ratings.standings.current import current_standings

MAX_PENDING = 5


class ChallengeClosed(Refusal):
    pass


class CannotJoin(Refusal):
    pass


class TooManyChallenges(Refusal):
    pass


@seating_lock()
def post(challenge: Challenge, sides: Sequence[Sequence[Player | None]]) -> Challenge:
    """The poster takes their chair in `sides`. Other players' are kept for them, and None is a free one."""
    poster = challenge.poster
    pairing.send(Player, player=poster)
    require_no_match(poster.pk)
    invited = Player.objects.filter(pk__in=[player.pk for team in sides for player in team if player])
    if gone := invited.exclude(status=Player.Status.ACTIVE).first():
        raise CannotJoin(f"{gone} doesn't take challenges.")
    if Challenge.objects.pending().filter(poster=poster).count() >= MAX_PENDING:
        raise TooManyChallenges(f"You can have {MAX_PENDING} challenges waiting at once. Withdraw one first.")
    challenge.poster_verified = poster.verified
    challenge.save()
    Chair.objects.bulk_create(
        Chair(challenge=challenge, side=side, player=player, kept=bool(player), taken=player == poster)
        for side, team in enumerate(sides)
        for player in team
    )
    announce(challenge)
    return challenge


@seating_lock()
def accept(challenge_id: str, player: Player, side: int | None = None) -> Challenge:
    """Take a chair. If it was the last, the challenge comes back with its match."""
    pairing.send(Player, player=player)
    challenge = _pending(challenge_id)
    require_no_match(player.pk)
    chair = chair_for(challenge, player, side)
    if challenge.paused:
        raise CannotJoin("A player in this challenge has stepped away. Try again when they are back.")
    chair.player, chair.taken = player, True
    chair.save()
    if all(chair.taken for chair in challenge.chairs.all()):
        sides = [[chair.player for chair in team if chair.player] for team in challenge.sides]
        challenge.match = start_match(
            sides,
            challenge,
            origin=Match.Origin.REMATCH if challenge.rematch_of_id else Match.Origin.CHALLENGE,
            posted_rated=challenge.rated,
            poster_verified=challenge.poster_verified,
            timing="live" if challenge.listed else "invited",
        )
        close(challenge, Challenge.Closed.STARTED)
        # Nobody wants to be called to a second table.
        elsewhere = Chair.objects.filter(player__in=[*sides[0], *sides[1]], taken=True, challenge__closed="")
        vacate(elsewhere, Challenge.Closed.WITHDRAWN)
    else:
        announce(challenge)
    return challenge


@seating_lock()
def step_back(challenge_id: str, player: Player) -> None:
    """Withdraw one's own challenge, decline an invitation, or give up a chair."""
    for chair in _pending(challenge_id).chairs.all():
        if chair.player == player and chair.taken:
            vacate([chair], Challenge.Closed.WITHDRAWN)
        elif chair.player == player:
            close(chair.challenge, Challenge.Closed.DECLINED)


@seating_lock()
def show_out(player: Player, **_: object) -> None:
    """A player who can no longer play gives up every chair, and declines every invitation."""
    for challenge_id in player.chairs.filter(challenge__closed="").values_list("challenge", flat=True):
        step_back(challenge_id, player)


def chair_for(challenge: Challenge, player: Player, side: int | None = None) -> Chair:
    chairs = challenge.chairs.all()
    if own := next((chair for chair in chairs if chair.player == player), None):
        if own.taken:
            raise CannotJoin("You already have a seat in this challenge.")
        return own
    # The poster's opponents first, since those seats decide whether there is a match at all.
    free = [chair for chair in reversed(chairs) if chair.player is None and side in (None, chair.side)]
    if not free:
        raise CannotJoin("That seat is taken, or kept for somebody else.")
    if challenge.range_label:
        standing = current_standings(Ladder.objects.online(), [player]).get(player.pk)
        if not standing or not challenge.admits(round(standing.rating)):
            raise CannotJoin(f"This challenge is for players rated {challenge.range_label}.")
    return next(chair for chair in chairs if chair.player is None and chair.side == free[0].side)


def vacate(chairs: Iterable[Chair], why: Challenge.Closed) -> None:
    for chair in chairs:
        challenge = chair.challenge
        if chair.kept:
            close(challenge, why)
        else:
            announce(challenge)
            chair.player, chair.taken, chair.away_since = None, False, None
            chair.save()


def close(challenge: Challenge, why: Challenge.Closed) -> None:
    challenge.closed = why
    challenge.save(update_fields=["closed", "match"])
    announce(challenge)


def announce(challenge: Challenge) -> None:
    publish(f"challenge:{challenge.pk}")
    if challenge.listed:
        publish("lobby")
    for chair in challenge.chairs.all():
        if chair.player_id:
            publish(f"player:{chair.player_id}")


def _pending(challenge_id: str) -> Challenge:
    challenge = Challenge.objects.with_players().filter(pk=challenge_id).first()
    if challenge is None:
        raise ChallengeClosed("There is no such challenge any more.")
    if challenge.closed:
        raise ChallengeClosed(challenge.get_closed_display())
    return challenge

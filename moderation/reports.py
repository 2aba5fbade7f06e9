"""What players bring to the moderators."""

from datetime import timedelta

from django.utils import timezone

from core.refusals import Refusal
from matches.models import Match
from moderation.cases import add_concern, in_single_file
from moderation.models import Concern
from ratings.models import Player

REPORTS_A_DAY = 10


class CannotReport(Refusal):
    pass


def may_ask_for_review(match: Match, player: Player) -> bool:
    """Once, by anyone on the side that forfeited."""
    if not match.ending.startswith("forfeit"):
        return False
    table = match.table
    lost = any(table.seats[seat].side != table.match.winner for seat in match.seats_of(player.pk))
    asked = player.reports.filter(case__match=match, kind=Concern.Kind.REVIEW)
    return lost and player.is_active and match.between_people and not asked.exists()


def ask_for_review(match: Match, player: Player, text: str) -> None:
    with in_single_file(match.id):
        if not may_ask_for_review(match, player):
            raise CannotReport("Only a player who forfeited can ask for a review, and only once.")
        add_concern(match, Concern.Kind.REVIEW, author=player, text=text)


def report(subject: Match | Player, author: Player, text: str) -> None:
    if subject == author:
        raise CannotReport("You can't report yourself.")
    with in_single_file(subject.id if isinstance(subject, Match) else None):
        today = author.reports.filter(kind=Concern.Kind.REPORT, at__gt=timezone.now() - timedelta(days=1))
        if today.count() >= REPORTS_A_DAY:
            raise CannotReport(f"You can send {REPORTS_A_DAY} reports a day. Please try again tomorrow.")
        add_concern(subject, Concern.Kind.REPORT, author=author, text=text)

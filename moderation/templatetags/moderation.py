from django import template

from matches.models import Match
from moderation import reports, sanctions, timeline
from ratings.models import Result

register = template.Library()
register.filter(timeline.duration)
register.filter(sanctions.ban_of)
register.filter(reports.may_ask_for_review)


@register.filter
def is_void(match: Match) -> bool:
    return match.has_record and Result.objects.void_of(match.id).exists()

from django import template

from matches.analysis.grading.report import shown_chance

register = template.Library()


@register.filter
def percent(chance: float) -> str:
    return f"{chance:.0%}"


@register.filter
def estimate(chance: float) -> str:
    return percent(shown_chance(chance))


@register.filter
def swing(change: float, length: int) -> str:
    """In the chance of winning a match or, where the length is that of a money game, in points."""
    return (f"{change:+z.1%}" if length else f"{change:+z.2f}").replace("-", "−")


@register.filter
def pr(rating: float | None) -> str:
    return "–" if rating is None else f"{rating:.1f}"

"""A result's arithmetic, in a form that can be checked by hand."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from ratings.engine import Change, Comparison
from ratings.engine.glicko import SCALE, damping
from ratings.templatetags.ratings import signed

register = template.Library()


@register.simple_tag
def working(change: Change, comparison: Comparison) -> SafeString:
    """One comparison's part of the change. The step is Glicko-2's new φ², in rating points."""
    # Not from the new RD itself, which may have been raised to its floor afterwards.
    widened = (change.before.rd / SCALE) ** 2 + change.after.volatility**2
    step, trust = SCALE / (1 / widened + change.information), damping(comparison.opponent_rd)
    return format_html(
        "({} − {}) × weight\xa0{} × trust\xa0{} × step\xa0{} =\xa0<b>{}</b>",
        f"{comparison.score:g}",
        f"{comparison.expected:.3f}",
        f"{comparison.weight:.2f}",
        f"{trust:.3f}",
        f"{step:.1f}",
        signed(step * comparison.gain),
    )


@register.filter
def journey(change: Change) -> str:
    before, after = change.before, change.after
    return f"Rating {before.rating:.0f} → {after.rating:.0f}, RD {before.rd:.0f} → {after.rd:.0f}."


@register.filter
def fixed(number: float, digits: int) -> str:
    return f"{number:z.{digits}f}".replace("-", "−")

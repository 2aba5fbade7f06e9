"""Names and ratings, shown the same way on every page.

These are functions because a leaderboard shows fifty of each, and included templates are slow.
"""

from datetime import datetime, time

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from ratings.bands import Scale
from ratings.engine import PROVISIONAL_RD, Rating
from ratings.models import Entry, Member, Player, Standing

register = template.Library()

SIMULATED = mark_safe(' <span class="tag">simulated</span>')
BOT = mark_safe(' <span class="tag">bot</span>')
UNCERTAIN = f"Provisional: an RD above {PROVISIONAL_RD} means too few recent games to be sure of this rating."


@register.simple_tag
def player_name(
    who: Player | Member, standing: Standing | None = None, *, link: bool = True, key: str = ""
) -> SafeString:
    """The name with its link and labels, and ⏳ if the standing is calibrating.

    A `key` that is unique on the page gives the parts ids, so that focus survives a live update.
    """
    player = who.player if isinstance(who, Member) else who
    if link and (url := who.get_absolute_url()):
        name = format_html('<a href="{}"{}><bdi>{}</bdi></a>', url, _id("name", key), str(who))
    else:
        name = format_html("<bdi>{}</bdi>", str(who))
    badge = ""
    if standing and standing.calibrating:
        progress = f"{standing.games}/{standing.ladder.settings.calibration_games}"
        badge = _tip(
            "hourglass", "⏳", f"Calibrating: this rating is provisional. {progress} games played.", key
        )
    label = "" if not player else SIMULATED if player.simulated else BOT if player.is_bot else ""
    return format_html('<span class="player">{}{}{}</span>', name, badge, label)


@register.simple_tag
def rating(standing: Standing | Rating | None, *, key: str = "") -> str:
    """Rating and RD, with "?" while provisional. Nothing for someone without a rating."""
    if not standing:
        return ""
    return format_html(
        '<span class="rating"><b>{}</b>{} <span class="rd">RD {}</span></span>',
        round(standing.rating),
        _tip("doubt", "?", UNCERTAIN, key) if standing.provisional else "",
        round(standing.rd),
    )


@register.filter
def rating_change(entry: Entry) -> str:
    """A player's rating before and after a result, each with its RD."""
    before, rd_before, after, rd_after = (getattr(entry, figure) for figure in Entry.RATINGS)
    if after is None:
        return ""
    old = f'{round(before)} <span class="rd">RD {round(rd_before)}</span>'
    new = f'→ {round(after)} <span class="rd">RD {round(rd_after)}</span> {signed(after - before)}'
    return mark_safe(f'<span class="rating">{old} {new if entry.result.rated else ""}</span>')


@register.filter
def band(shown: Rating, scale: Scale) -> SafeString:
    return scale.draw(shown)


@register.filter
def signed(change: float) -> SafeString:
    shown = round(change, 1)
    tone, sign = ("good", "+") if shown > 0 else ("bad", "−") if shown < 0 else ("muted", "")
    return format_html('<span class="{}">{}{}</span>', tone, sign, f"{abs(shown):.1f}")


@register.filter
def whole(number: float) -> str:
    """Rounded as the API rounds, and several times quicker than floatformat."""
    return str(round(number))


@register.filter
def grouped(count: int) -> str:
    return f"{count:,}"


@register.filter
def chance(share: float, digits: int = 1) -> str:
    return f"{share:.{digits}%}"


@register.filter
def points(number: float | None) -> str:
    return "" if number is None else f"{round(number, 2):.15g}"


@register.filter
def moment(at: datetime) -> SafeString:
    """A result that was entered with only a date stands at midnight, and shows no time."""
    clock = "" if at.time() == time() else f", {at:%H:%M} UTC"
    return mark_safe(f'<time datetime="{at:%Y-%m-%dT%H:%M:%SZ}">{at.day} {at:%b %Y}{clock}</time>')


def _tip(kind: str, mark: str, text: str, key: str) -> SafeString:
    return format_html(
        '<span class="tip {}"{} tabindex="0" role="img" aria-label="{}">{}</span>',
        kind,
        _id(kind, key),
        text,
        mark,
    )


def _id(part: str, key: str) -> str:
    return format_html(' id="{}-{}"', part, key) if key else ""

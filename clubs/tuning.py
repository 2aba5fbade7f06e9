"""Fits settings to a ladder's results and says what adopting them would do. Only the worker imports it."""

from typing import Any

from ratings.engine import PRESETS, Settings
from ratings.engine.forecasts import forecast, split
from ratings.engine.history import rate_history
from ratings.engine.scores import FEW_PAIRS
from ratings.engine.tuning import tune
from ratings.models import Ladder
from ratings.recomputation.past import read_past

LEADERS = 10


def preview_tuning(ladder: Ladder, preset: str = "") -> dict[str, Any]:
    """The latest results are kept out of the fit, so that they can judge it. All of them judge a preset."""
    archive = read_past(ladder, 2**63 - 1).archive
    if preset and not len(archive):
        return {"settings": PRESETS[preset].to_dict()}
    start = 0 if preset else split(archive)
    tuned = PRESETS[preset] if preset else tune(archive.first(start), ladder.settings)

    def standings(settings: Settings) -> list[Any]:
        return rate_history(archive, settings, ladder.as_of).standings()

    now, then = (forecast(archive, each, start).scores() for each in (ladder.settings, tuned))
    was = {each.name: (rank, each) for rank, each in enumerate(standings(ladder.settings), 1)}
    leaders = standings(tuned)[:LEADERS]
    members = ladder.members.in_bulk([each.name for each in leaders])
    return {
        "settings": tuned.to_dict(),
        "fitted": start,
        "judged": len(archive) - start,
        "few": now.pairs < FEW_PAIRS,
        "better": then.log_loss < now.log_loss,
        "scores": [[name, now[at], then[at]] for at, name in enumerate(("Log loss", "Brier", "ECE"))],
        "leaders": [
            {
                "name": str(members.get(each.name, "")),
                "old_rank": was[each.name][0],
                "old": [was[each.name][1].rating, was[each.name][1].rd],
                "new": [each.rating, each.rd],
            }
            for each in leaders
        ],
    }

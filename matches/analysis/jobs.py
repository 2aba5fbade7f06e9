"""Analyses are worked through a slice at a time, by any number of processes."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

import msgspec
from anyio.from_thread import start_blocking_portal
from django.db import Error as DatabaseFailure
from django.db import transaction
from django.utils import timezone

from core.refusals import Refusal
from matches.analysis.embargo import review_an_embargo
from matches.analysis.grading.analyst import Analyst, why_no_analysis
from matches.analysis.grading.report import report
from matches.analysis.grading.verdicts import Verdict
from matches.analysis.histories import match_history, upload_history
from matches.analysis.models import Analysis, Slice, read_report
from matches.backgammon.history import History, Turn
from matches.bots.availability import why_no_bots
from matches.models import Match
from matches.signals import match_analysed

CLAIM = timedelta(seconds=20)
"""How long a dead process holds a job up. A slow one that overruns it only has its slice done twice."""
REST = timedelta(minutes=5)
"""Before a job that failed is tried again, if anyone asks for that."""
logger = logging.getLogger(__name__)


@contextmanager
def analysing() -> Iterator[Callable[[], bool]]:
    """Gives a function that does one slice, if any is due. One engine process serves the block."""
    with start_blocking_portal() as portal:
        yield partial(do_a_slice, partial(portal.call, Analyst().next_slice))


def do_a_slice(next_slice: Callable[[Sequence[Turn], int], list[Verdict]]) -> bool:
    review_an_embargo()
    if not (analysis := claim_next()):
        return False
    try:
        history = match_history(analysis.match) if analysis.match else upload_history(analysis.upload_id)
        if why := why_no_analysis(history):
            raise Refusal(why)
        verdicts = next_slice(list(history.turns()), analysis.done)
    except Refusal as refusal:
        _give_up(analysis, str(refusal))
    except DatabaseFailure:
        raise
    except Exception:
        # The same turns would fail the same way, over and over.
        logger.exception("%s failed.", analysis)
        _give_up(analysis, "The engine couldn't analyse this match. The server's log has the details.")
    else:
        _store(analysis, history, verdicts)
    return True


def claim_next() -> Analysis | None:
    """Those that are wanted take turns, so a long one holds up no short one. Then the newest goes first."""
    due = Analysis.objects.due(now := timezone.now())
    analysis = due.filter(wanted=True).order_by("claimed_until").first() or due.filter(wanted=False).last()
    if not analysis or why_no_bots():
        return None
    unclaimed = Analysis.objects.filter(pk=analysis.pk, claimed_until=analysis.claimed_until)
    return analysis if unclaimed.update(claimed_until=now + CLAIM) else None


def _give_up(analysis: Analysis, why: str) -> None:
    Analysis.objects.unfinished().filter(pk=analysis.pk).update(
        finished=True, failure=why, claimed_until=timezone.now() + REST
    )


def _store(analysis: Analysis, history: History, verdicts: list[Verdict]) -> None:
    done, total = analysis.done + len(verdicts), sum(len(game.turns) for game in history.games)
    summary = (
        msgspec.json.encode(report(history, analysis.verdicts()[: analysis.done] + verdicts))
        if done == total
        else b""
    )
    with transaction.atomic():
        # Nothing matches if another process got there first, or the upload has been deleted.
        if Analysis.objects.filter(pk=analysis.pk, done=analysis.done).update(
            done=done,
            total=total,
            finished=done == total,
            failure="",
            report=summary.decode(),
            claimed_until=timezone.now(),
        ):
            encoded = msgspec.json.encode(verdicts).decode()
            Slice.objects.create(analysis=analysis, first=analysis.done, verdicts=encoded)
            if summary and analysis.match:
                match_analysed.send(Analysis, match=analysis.match, performances=read_report(summary))


def chances_at_end(match: Match) -> tuple[float, float] | None:
    """Each side's chance where play stopped, before any forfeit, in a finished or an aborted match.

    None until it is known, and for good if nothing was played.
    Asking puts the match at the front of the queue, so ask again in a few seconds.
    """
    if not match.ended:
        return None
    analysis = Analysis.objects.get_or_create(match=match)[0]
    if sides := analysis.performances:
        return sides[0].last_chance, sides[1].last_chance
    Analysis.objects.filter(pk=analysis.pk).want()
    return None

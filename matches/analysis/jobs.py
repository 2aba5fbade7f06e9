"""Analyses are worked through a slice at a time, by any number of processes."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import msgspec
from anyio.from_thread import start_blocking_portal
from django.db import Error as DatabaseFailure
from django.db import transaction

from core.leases import Lease, do_next, released
from core.refusals import Refusal
from core.uptime import site_time
from core.wording import Sentence
from matches.analysis.embargo import review_an_embargo
from matches.analysis.grading.analyst import Analyst, Obstacle, why_no_analysis
from matches.analysis.grading.report import report
from matches.analysis.grading.verdicts import Verdict
from matches.analysis.histories import match_history, upload_history
from matches.analysis.models import Analysis, Slice, read_report
from matches.analysis.sentences import NotAnalysed
from matches.backgammon import MAX_LENGTH
from matches.backgammon.history import History, Turn
from matches.bots.availability import why_no_bots
from matches.models import Match
from matches.signals import match_analysed

PATIENCE = 20
"""A slow process that overruns it only has its slice done twice."""
REST = 5 * 60_000
"""Before a job that failed is tried again, if anyone asks for that."""
NextSlice = Callable[[Sequence[Turn], int], list[Verdict]]
logger = logging.getLogger(__name__)


@contextmanager
def analysing() -> Iterator[Callable[[], bool]]:
    """Gives a function that does one slice, if any is due. One engine process serves the block."""
    with start_blocking_portal() as portal:
        yield partial(do_a_slice, partial(portal.call, Analyst().next_slice))


def do_a_slice(next_slice: NextSlice) -> bool:
    """Those that are wanted take turns, so a long one holds up no short one. Then the newest goes first."""
    review_an_embargo()
    ready = Analysis.objects.ready()
    if not ready.exists() or why_no_bots():
        return False
    queues = ready.filter(wanted=True).order_by("due", "pk"), ready.filter(wanted=False).order_by("-pk")
    return any(do_next(queue, PATIENCE, partial(_analyse, next_slice)) for queue in queues)


def _analyse(next_slice: NextSlice, analysis: Analysis, _: Lease) -> None:
    try:
        history = match_history(analysis.match) if analysis.match else upload_history(analysis.upload_id)
        if why := why_no_analysis(history):
            subjects = {"longest": MAX_LENGTH} if why is Obstacle.TOO_LONG else {}
            _give_up(analysis, NotAnalysed[why.name](**subjects))
            return
        verdicts = next_slice(list(history.turns()), analysis.done)
    except Refusal as refusal:
        _give_up(analysis, NotAnalysed.REFUSED(message=str(refusal)))
    except DatabaseFailure:
        raise
    except Exception:
        # The same turns would fail the same way, over and over.
        logger.exception("%s failed.", analysis)
        _give_up(analysis, NotAnalysed.FAILED())
    else:
        _store(analysis, history, verdicts)


def _give_up(analysis: Analysis, why: Sentence) -> None:
    Analysis.objects.unfinished().filter(pk=analysis.pk).update(
        finished=True, failure=why, **released(site_time() + REST)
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
            **released(site_time()),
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

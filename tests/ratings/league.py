"""Random club nights, and the checks that must hold for a ladder with nothing pending."""

from collections import Counter
from itertools import groupby, product
from math import floor
from operator import attrgetter

import pytest

from ratings import engine
from ratings.engine.archive import Archive, Result
from ratings.engine.history import rate_history
from ratings.engine.replay import replay
from ratings.jobs import run_due
from ratings.leaderboard.board import Board
from ratings.models import Kind
from ratings.models.ladder import today
from ratings.results.recording import Side

SHAPES = [(1, 1)] * 6 + [(2, 2), (1, 2), (1, 1, 1), (1, 1, 1, 1)]


def settle():
    for _ in range(5):
        if not run_due():
            return
    raise AssertionError("The jobs keep finding work.")


def line_up(rng, members):
    shape = rng.choice(SHAPES)
    seats = iter(rng.sample(members, sum(shape)))
    places = rng.sample(range(1, len(shape) + 1), len(shape)) if rng.random() < 0.9 else [1] * len(shape)
    return [
        Side([next(seats) for _ in range(size)], place, rng.randrange(8))
        for size, place in zip(shape, places, strict=True)
    ]


def assert_in_step(ladder):
    ladder.refresh_from_db()
    assert ladder.as_of == today()
    assert not ladder.recomputations.exists()
    results = list(ladder.results.counted().order_by("at", "pk").prefetch_related("entries"))
    standings = list(ladder.standings.prefetch_related("member__ledger"))
    archive = _assert_recomputed(ladder, results, standings)
    _assert_explained(ladder, results, standings, archive)
    assert not ladder.rank_counts.filter(count__lte=0).exists()
    for games, activity, established in product((1, 3, 7), (0, 2), (False, True)):
        kept = [
            each
            for each in standings
            if each.games >= games
            and (not activity or (today() - each.last_played).days <= 90)
            and (not established or each.rd <= 110)
        ]
        for sort in "rating", "conservative":
            board = Board(ladder, sort, games, activity, established)
            assert board.rungs == Counter(floor(getattr(each, sort) / 10) for each in kept)
        tiers = Counter(engine.tier(each.rating, ladder.settings) for each in kept)
        assert board.tiers == [tiers[tier] for tier in engine.TIERS]


def _assert_recomputed(ladder, results, standings):
    scored = Counter()
    for result in results:
        scored.update({entry.member_id: entry.points or 0 for entry in result.entries.all()})
    archive = Archive.of(
        Result(
            result.at.date(),
            [engine.Side([entry.member_id for entry in side], side[0].place) for side in result.sides],
            result.length,
        )
        for result in results
    )
    history = rate_history(archive, ladder.settings, today())
    assert ladder.confidence == pytest.approx(history.confidence, abs=1e-9)
    expected = {each.name: each for each in history.standings()}
    assert {each.pk for each in standings if each.games} == expected.keys()
    for standing in standings:
        assert standing.points_for == scored[standing.pk]
        if standing.games:
            wanted = expected[standing.pk]
            stored = [getattr(standing, figure) for figure in wanted._fields[1:]]
            assert stored == pytest.approx(wanted[1:], abs=1e-6)
    return archive


def _assert_explained(ladder, results, standings, archive):
    changes = {}
    for standing in standings:
        lines = standing.member.ledger.all()
        assert abs(ladder.settings.start_rating + sum(line.change for line in lines) - standing.rating) < 0.5
        assert standing.ledger_total == pytest.approx(sum(line.change for line in lines), abs=1e-5)
        for _, run in groupby(sorted(lines, key=attrgetter("pk")), attrgetter("result_id")):
            adjustments = [(line.kind, line.day) for line in run if line.day]
            assert len(adjustments) == len(set(adjustments))
        for line in lines:
            if line.kind == Kind.RESULT:
                assert changes.setdefault((line.result_id, standing.pk), line.change) is line.change
    for position, result in enumerate(results):
        for entry in result.entries.all():
            change, shown = changes[result.pk, entry.member_id], entry.rating_after - entry.rating_before
            assert min(change, shown) > 0 or not entry.won
            if change != pytest.approx(shown):
                # The ledger keeps what was posted, and a club's result follows on from its changed past.
                [played] = replay(archive, ladder.settings, [position])
                assert not ladder.is_online
                assert shown == pytest.approx(played[entry.member_id].change.points)

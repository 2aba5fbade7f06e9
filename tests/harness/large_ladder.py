"""Fills an empty site's online ladder with simulated players and two years of duels, ledgers included.

Rows go in by the million, past the ORM, but every figure in them comes from the rating engine.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any

import msgspec
import numpy as np
from django.core.management.color import no_style
from django.db import connection, models, transaction

from core import bulk
from gammonchain.hosting.postgresql import unhurried
from ratings.engine import Change, Comparison, glicko, length_weight
from ratings.engine.archive import EPOCH, Archive
from ratings.engine.history import RatedHistory, rate_history
from ratings.models import Entry, Kind, Ladder, LedgerLine, Member, Player, Result
from ratings.sentences import Note
from ratings.standings.writer import StandingsWriter

LENGTH, LOSERS_POINTS = 5, 2
SECONDS = 2 * 365 * 86_400
SYLLABLES = [first + second for first in "bdfghklmnprstvz" for second in "aeiou"]
BATCH = 5000


def key_of(number: int) -> str:
    return f"{number:064x}"


@unhurried("default")
@transaction.atomic
def fill(players: int, results: int) -> None:
    """Player 1 plays the most, and each later one a little less."""
    ladder, now, rng = Ladder.objects.online(), datetime.now(UTC), np.random.default_rng(1)
    first = (players * rng.random(results) ** 2).astype(int)
    pairs = np.stack([first, (first + rng.integers(1, players, results)) % players], 1)
    strength = rng.normal(0, 0.7, players)[pairs]
    upset = rng.logistic(size=results) > strength[:, 0] - strength[:, 1]
    pairs[upset] = pairs[upset, ::-1]
    moments = np.linspace(now.timestamp() - SECONDS, now.timestamp() - 1, results).astype("M8[s]")
    days = moments.astype("M8[D]").astype(int) + EPOCH.toordinal()
    player, side = pairs.ravel(), np.tile([0, 1], results)
    columns = (
        np.arange(2 * results) // 2,
        days.repeat(2),
        np.full(2 * results, LENGTH),
        side,
        side + 1,
        player,
    )
    archive = Archive.of_entries(range(1, players + 1), *columns)
    history = rate_history(archive, ladder.settings, ladder.as_of, ledger=True)
    times = [str(moment) for moment in moments.tolist()]

    if connection.vendor == "sqlite":  # Room for the indexes that grow at random places.
        connection.cursor().execute("PRAGMA cache_size = -300000")
    _insert_players(ladder, players, times[0], rng)
    insert(
        Result,
        ((n, at, f"m{n}") for n, at in enumerate(times, 1)),
        "id at match_id",
        ladder_id=ladder.pk,
        length=LENGTH,
        ending="finished",
    )
    _insert_entries(ladder, history, player, times)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Player, Member, Result]):
            cursor.execute(statement)
    _write_standings(ladder, history, pairs)
    Ladder.objects.filter(pk=ladder.pk).update(latest_at=now)


def _insert_players(ladder: Ladder, count: int, joined: str, rng: np.random.Generator) -> None:
    names = [f"{''.join(parts)}{n}" for n, parts in enumerate(rng.choice(SYLLABLES, (count, 3)).tolist())]
    rows = ((n, name.title(), name, name, name, key_of(n)) for n, name in enumerate(names, 1))
    insert(Player, rows, "id name folded skeleton plain pub", simulated=True, joined=joined)
    insert(Member, ((n, n) for n in range(1, count + 1)), "id player_id", ladder_id=ladder.pk)


def _insert_entries(ladder: Ladder, history: RatedHistory[int], player: Any, times: list[str]) -> None:
    assert history.ledger
    before, after, weight = (
        history.ledger.before,
        history.ledger.after,
        length_weight(ladder.settings, LENGTH),
    )

    def seats() -> Iterator[tuple[Any, ...]]:
        # In order of time, so that a member's rows lie scattered as they do on a real site.
        for rows in np.array_split(np.arange(len(player)), 100):
            figures = (column.tolist() for column in (before[rows], after[rows], before[rows ^ 1]))
            for row, member, *ratings in zip(rows.tolist(), player[rows].tolist(), *figures, strict=True):
                yield (row // 2 + 1, member + 1, times[row // 2]), row % 2, *ratings

    def lines() -> Iterator[tuple[Any, ...]]:
        for keys, side, old, new, (rating, rd, _) in seats():
            expected, *sums = glicko.compare(old[0] - rating, rd, 1 - side, weight)
            comparison = Comparison(1 - side, expected, 1 - side, weight, rating, rd, 0, 0, *sums)
            workings = LedgerLine.workings_of(Change(old, new, (comparison,)))
            yield *keys, new[0] - old[0], msgspec.json.encode(workings).decode()

    outcomes = (0, 1, True, LENGTH, LOSERS_POINTS), (1, 2, False, LOSERS_POINTS, LENGTH)
    entries = ((*keys, *outcomes[side], *old[:2], *new[:2]) for keys, side, old, new, _ in seats())
    insert(
        Entry,
        entries,
        "result_id member_id at side place won points points_against " + " ".join(Entry.RATINGS),
    )
    insert(LedgerLine, lines(), "result_id member_id at change workings", kind=Kind.RESULT.value)


def _write_standings(ladder: Ladder, history: RatedHistory[int], pairs: Any) -> None:
    assert history.ledger
    changes = np.bincount(
        pairs.ravel() + 1, history.ledger.after[:, 0] - history.ledger.before[:, 0]
    ).tolist()
    won, lost = (np.bincount(column + 1, minlength=len(changes)).tolist() for column in pairs.T)
    members = list(history.states)
    for start in range(0, len(members), BATCH):
        writer = StandingsWriter(ladder, members[start : start + BATCH])
        for pk, standing in writer.standings.items():
            standing.show(history.states[pk], ladder.as_of, writer.settings)
            standing.first_state = history.first_states[pk]
            scored, conceded = (LENGTH * a[pk] + LOSERS_POINTS * b[pk] for a, b in ((won, lost), (lost, won)))
            standing.totals, standing.ledger_total = (won[pk], scored, conceded), changes[pk]
            rest = standing.unexplained(writer.settings)
            writer.adjust(pk, Kind.RECALIBRATION, rest, ladder.as_of, Note.CALIBRATED())
        writer.save()
    ladder.confidence = history.confidence
    ladder.save(update_fields=["learnt"])


def insert(model: type[models.Model], rows: Iterator[bulk.Row], given: str, **same: Any) -> None:
    """Beside the columns that are `given` in each row, some are the `same` in all."""
    tail = tuple(same.values())
    while batch := [row + tail for row in islice(rows, 20 * BATCH)]:
        bulk.insert(model, [*given.split(), *same], batch)

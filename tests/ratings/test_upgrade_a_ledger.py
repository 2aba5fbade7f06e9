"""Ladders as the first release stored them."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from ratings.models import Ladder, LedgerLine

pytestmark = pytest.mark.django_db(transaction=True)
START = datetime(2026, 3, 1, tzinfo=UTC)


def migrate(*targets):
    executor = MigrationExecutor(connection)
    return executor.migrate(list(targets) or executor.loader.graph.leaf_nodes()).apps


def test_summed_adjustments_are_spread_to_where_they_belong_and_no_total_changes():
    """A line is a kind, a change, a day, and for a result its number and the rating before it."""
    stored = {
        "imported": [("result", 22, 0, 1, 1500), ("result", 10, 1, 2, 1547), ("correction", 30, 9)],
        "corrected": [
            ("superseded", 143, 0, 3, 1500),
            ("result", 50, 1, 4, 1643),
            ("result", -143, 0, 3, 1500),
            ("correction", -103, 9),
        ],
        "back-dated": [("result", 100, 5, 5, 1500), ("result", 90, 0, 6, 1500), ("correction", -40, 9)],
        "seasons": [("result", 60, 0, 7, 1500), ("result", 5, 400, 8, 1550), ("season", -10, 306)],
    }
    try:
        apps = migrate(("ratings", "0005_plain_names"))
        ladder = apps.get_model("ratings", "Ladder").objects.create(slug="kent", name="Kent", latest_at=START)
        results = [ladder.results.create(at=START, length=1) for _ in range(9)]
        for name, lines in stored.items():
            member = ladder.members.create(name=name, folded=name)
            for kind, change, day, *rated in lines:
                facts = (
                    {"result": results[rated[0]], "workings": {"before": rated[1:]}}
                    if rated
                    else {"note": "Why"}
                )
                member.ledger.create(kind=kind, change=change, at=START + timedelta(day), **facts)
    finally:
        migrate()

    def ledger(name):
        return list(LedgerLine.objects.filter(member__name=name).order_by("pk").values_list("kind", "change"))

    assert ledger("imported") == [("result", 22), ("correction", 25), ("result", 10), ("correction", 5)]
    assert ledger("corrected")[2:] == [("reversal", -143), ("result", -143), ("correction", 40)]
    assert ledger("back-dated") == [("result", 100), ("result", 90), ("correction", -40)]
    assert ledger("seasons") == [("result", 60), ("season", -10), ("result", 5)]
    notes = [str(line.note) for line in LedgerLine.objects.all()]
    assert notes.count("Why") == 5, "The reversal quotes its correction."
    assert Ladder.objects.get(slug="kent").recomputations.count() == 1, "It will learn its confidence."

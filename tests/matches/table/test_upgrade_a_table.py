"""tests/data/first-release-tables.json holds simulated players' tables as version 0.1.0 stored them."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from matches.models import Match
from tests.needs import ROOT

STORED = json.loads((ROOT / "tests/data/first-release-tables.json").read_text())


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("kind", "timing", "second_seat", "aborted", "by"),
    [
        ("live", "live", "person", None, []),
        ("bot", "casual", "bot", None, []),
        ("one device", "casual", "person", None, []),
        ("backed out", "live", "person", "backed out", [1]),
        ("not ready", "live", "person", "not ready", [0, 1]),
        ("agreed", "live", "person", "agreed", []),
    ],
)
def test_an_old_table_means_what_it_did(kind, timing, second_seat, aborted, by):
    Match.objects.create(state=STORED[kind])
    import_module("matches.migrations.0005_timing_and_seats").respell(apps, connection.schema_editor())
    table = Match.objects.get().table
    assert (table.timing, table.aborted, table.aborted_by) == (timing, aborted, by)
    assert [seat.played_by for seat in table.seats] == ["person", second_seat]

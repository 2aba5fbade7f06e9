"""Real signed matches over sockets on PostgreSQL, beside Channels with Redis."""

import os
from typing import Any

import django

from tests.harness.postgres import cluster
from tests.harness.site import empty_site


def run() -> dict[str, Any]:
    with cluster() as postgresql, empty_site(postgresql.url) as settings:
        os.environ.update(settings)
        django.setup()
        from benchmarks.live.scenes import measure_all

        return measure_all(postgresql.pid)

import sqlite3
from contextlib import closing

from core.leases import NEVER
from tests.gammonchain.command import run
from tests.gammonchain.test_open_an_old_site import STORED, rows

OLD_ROWS = """
    DELETE FROM matches_pulse;
    INSERT INTO matches_pulse (id, at, downtime) VALUES (1, 9000000, 1234567);
    INSERT INTO matches_allowance (key, used, expires) VALUES ('spent', 7, 99999999999);
    INSERT INTO ratings_recomputation (ladder_id, kind, note, requested, attempts, claim, claimed_until)
    SELECT MIN(id), 'correction', '', '2026-01-01', 0, NULL, '9000-01-01 00:00:00' FROM ratings_ladder
    UNION ALL
    SELECT MIN(id), 'settings', '', '2026-01-01', 1, hex(zeroblob(16)), '2100-01-01' FROM ratings_ladder;
"""


def test_the_first_releases_downtime_limits_and_imports_holds_are_kept(fresh_install, tmp_path):
    (backup := tmp_path / "site.backup").write_bytes(STORED)
    with closing(sqlite3.connect(backup)) as old:
        old.executescript(OLD_ROWS)
    run(fresh_install, "restore", backup)
    assert rows(fresh_install, "core.Pulse")[0]["fields"]["downtime"] == 1234567
    assert {row["pk"]: row["fields"]["used"] for row in rows(fresh_install, "core.RateLimitCount")}[
        "spent"
    ] == 7
    requests = [row["fields"] for row in rows(fresh_install, "ratings.Recomputation")]
    assert [(each["lease"], each["due"]) for each in requests[:2]] == [("", NEVER), ("", 0)]

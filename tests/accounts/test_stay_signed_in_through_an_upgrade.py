"""tests/data/first-release-sessions.backup.gz was written by version 0.1.0. Never write it again.

A guest in a match, a simulated player with a key and one of the staff are signed in, and a fourth session
is damaged. Only the sessions' names and expiry were changed, so that they can be found and will last.
"""

import gzip
import json
from pathlib import Path

from tests.gammonchain.command import run, status
from tests.harness.site import empty_site, free_port, serving
from tests.needs import ROOT

STORED = gzip.decompress((ROOT / "tests/data/first-release-sessions.backup.gz").read_bytes())


def check_everyone_is_as_they_were(site):
    def get(who, path):
        return status(port, path, Cookie=f"sessionid=simulated{who}")[1]

    with serving(port := free_port(), site):
        guest, ann = (json.loads(get(who, "/key/data.json")) for who in ("guest", "key"))
        assert (guest["key"], ann["name"]) == (None, "Sim Ann")
        assert [(row["mirrored"], row["theme"]) for row in ann["table_settings"]] == [(True, "slate")]
        told = (
            "/notice/7/dismiss",
            "Reason: Simulated.",
            f"/match/{guest['matches'][0]['match']}",
            guest["name"],
        )
        inbox = get("key", "/inbox")
        assert [text for text in told if text not in inbox] == []
        assert "Sim Ann" in get("staff", "/admin/accounts/notice/")
        assert "Sim Ann" in get("staff", "/admin/accounts/preferences/")
        assert "Sim Ann" not in get("damaged", "/key")


def test_in_place():
    with empty_site("") as site:
        Path(site["GAMMONCHAIN_DATA"], "gammonchain.sqlite3").write_bytes(STORED)
        check_everyone_is_as_they_were(site)


def test_through_a_restore_over_a_site_with_another_key(migrated_install, tmp_path):
    run(migrated_install, "backup", tmp_path / "other.backup")
    (backup := tmp_path / "site.backup").write_bytes(STORED)
    run(migrated_install, "restore", backup)
    check_everyone_is_as_they_were(migrated_install)

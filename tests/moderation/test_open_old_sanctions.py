"""tests/data/first-release-sanctions.backup.gz was written by version 0.1.0. Never write it again.

Each of its simulated players is named for what became of them. An admin switched Off and Mod off, and
switched LetIn back on after a ban. Fed is held for given wins. Leaver closed their account. Lifted once
walked out on Plain, and Banned forfeited to LetIn because of the ban.
"""

import gzip
import json

from tests.gammonchain.command import run
from tests.needs import ROOT

LOOK = """
import json
from moderation.models import Gift, Quit
from moderation.sanctions import ban_of
from clubs.models import LogLine
from ratings.leaderboard.board import Board
from ratings.models import Ladder, Player

online = Ladder.objects.online()
boards = [Board(online, sort, games) for sort in ("rating", "conservative") for games in (1, 4)]
print(json.dumps({
    "statuses": dict(Player.objects.exclude(status="active").values_list("name", "status")),
    "reasons": {it.name: str(ban_of(it).reason) for it in Player.objects.filter(status="banned")},
    "listed": sorted(row.member.player.name for row in boards[0].rows(0, 50)),
    "tallied": [[sum(board.rungs.values()), sum(board.tiers)] for board in boards],
    "lapsed": [it.player.name for it in Quit.objects.filter(excused=False)],
    "forfeits given": [it.loser.name for it in Gift.objects.exclude(match__ending="finished")],
    "log": [str(line) for line in LogLine.objects.order_by("pk")[1:]],
}))
"""


def test_every_account_of_the_first_release_gets_its_one_status(migrated_install, tmp_path):
    stored = gzip.decompress((ROOT / "tests/data/first-release-sanctions.backup.gz").read_bytes())
    (backup := tmp_path / "site.backup").write_bytes(stored)
    run(migrated_install, "restore", backup)
    found = json.loads(run(migrated_install, "shell", "--no-imports", "-c", LOOK))

    by_an_admin = dict.fromkeys(["Sim Off", "Sim Mod"], "An admin switched this account off.")
    assert found["reasons"] == by_an_admin | {"Sim Banned": "Simulated."}
    assert found["statuses"] == dict.fromkeys(found["reasons"], "banned") | {
        "Former player 1B6DFE26": "closed"
    }
    assert found["listed"] == [
        f"Sim {it}" for it in ("Giver 0", "Giver 1", "Giver 2", "LetIn", "Lifted", "Plain")
    ]
    assert found["tallied"] == [[6, 6], [1, 1]] * 2
    assert found["lapsed"] == found["forfeits given"] == ["Sim Lifted"]
    assert found["log"] == [
        line.format(name)
        for name in ("[former name]", "Sim Lifted")
        for line in ("Made {} an organiser.", "Removed {} as an organiser.")
    ]
    run(migrated_install, "export", tmp_path / "export")
    assert run(migrated_install, "audit", tmp_path / "export").startswith("OK")

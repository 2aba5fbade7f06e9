"""The public export: the site chain, every record in it, and the standings that follow from them."""

import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import msgspec
from django.db.models import Exists, Subquery

from core.refusals import Refusal
from matches.fairness.published import CHAIN, RECORDS, STANDINGS, Row, Standings
from matches.fairness.sitechain import GENESIS, version_of
from matches.models import ChainEntry, Site
from matches.records.chain import record_of
from ratings.jobs import run_due
from ratings.models import Ladder

PATIENCE_SECONDS = 600
_FIGURES = Row.__struct_fields__[2:]


def check_folder(folder: Path) -> None:
    """An earlier export is evidence, so it is only ever added to."""
    if (folder / CHAIN).exists():
        with (folder / CHAIN).open(encoding="utf-8-sig", errors="replace") as chain:
            # An export that was interrupted may end in half a line.
            whole = (line.strip() for line in chain if line.endswith("\n") and line.strip())
            last = deque(enumerate(whole, 1), maxlen=1)
        if any(not ChainEntry.objects.filter(position=position, body=body) for position, body in last):
            raise Refusal(
                f"{folder} holds a chain that this site's doesn't continue: another site's, or one from "
                "before a restore. Name a new folder, or check GAMMONCHAIN_DATA and DATABASE_URL."
            )
    elif folder.is_file() or any(path.name != RECORDS for path in folder.glob("[!.]*")):
        raise Refusal(f"{folder} is in use for something else. Name a new folder, or an earlier export.")


def settled_standings() -> Standings:
    """At a moment when no recomputation is pending, for only then do they follow from the chain."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < give_up:
        run_due()
        if standings := _standings_now():
            return standings
        time.sleep(0.2)
    raise Refusal("The online ladder is still being recomputed. Try again once that has finished.")


def _standings_now() -> Standings | None:
    ladder, head = Ladder.objects.online(), ChainEntry.objects.head()
    # One statement sees one moment, so a live site needs no lock.
    rated = ladder.standings.filter(games__gt=0).order_by("-conservative", "pk")
    rows = rated.annotate(
        last=Subquery(ChainEntry.objects.order_by("-position").values("position")[:1]),
        pending=Exists(ladder.recomputations.all()),
    ).values_list(
        "last", "pending", "ladder__as_of", "member__player__pub", "member__player__name", *_FIGURES
    )
    if found := list(rows):
        last, pending, as_of = found[0][:3]
        head = ChainEntry.objects.get(pk=last).entry.head if last else GENESIS
    else:
        pending = ladder.recomputations.exists() or ChainEntry.objects.head() != head
        as_of = ladder.as_of
    players = [Row(*row[3:]) for row in found]
    if pending:
        return None
    bodies = (row.entry.body for row in ChainEntry.objects.filter(match=None, position__lte=head.position))
    version = max(map(version_of, bodies), default=1)
    return Standings("gammonchain standings", version, Site.key().public, head, as_of, players)


def write_export(folder: Path, standings: Standings) -> Iterator[None]:
    """Yields after each entry. The standings come last, so a folder that has them is complete."""
    (folder / RECORDS).mkdir(parents=True, exist_ok=True)
    (folder / STANDINGS).unlink(missing_ok=True)
    entries = ChainEntry.objects.filter(position__lte=standings.head.position).order_by("position")
    with (folder / CHAIN).open("wb") as chain:
        for entry in entries.select_related("match").iterator(500):
            chain.write(entry.body.encode() + b"\n")
            if entry.match:
                (folder / RECORDS / f"{entry.match.id}.json").write_bytes(record_of(entry.match))
            yield
    (folder / STANDINGS).write_bytes(msgspec.json.format(msgspec.json.encode(standings), indent=1))

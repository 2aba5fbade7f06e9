"""A match as one process sees it. However many sockets watch, each change is read and drawn once."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from matches.display.frames import frame
from matches.display.viewer import Viewer
from matches.live.database import in_database
from matches.live.fanout import hub
from matches.snapshots import Snapshot, read_snapshot


class Room:
    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self.watchers: set[asyncio.Event] = set()
        self._snapshot: Snapshot | None = None
        self._stale = True
        self._reading = asyncio.Lock()
        self._frames: dict[tuple[Viewer, int], str] = {}

    def hear(self, topic: str, news: Snapshot | None) -> None:
        if news is None:
            self._stale = True
        else:
            self._keep(news)
        for watcher in self.watchers:
            watcher.set()

    async def latest(self, since: int, *, fresh: bool) -> Snapshot:
        """The newest snapshot, with the events from number `since` on. A kept one's clocks lag."""
        async with self._reading:
            if fresh or self._stale or self._snapshot is None or self._snapshot.first > since:
                self._stale = False
                try:
                    snapshot = await in_database(read_snapshot, self.match_id, since)
                except BaseException:
                    self._stale = True
                    raise
                self._keep(snapshot)
                return snapshot
            return self._snapshot

    def draw(self, snapshot: Snapshot, viewer: Viewer, since: int) -> str:
        frames = self._frames if snapshot is self._snapshot else {}
        if (viewer, since) not in frames:
            frames[viewer, since] = msgspec.json.encode(frame(snapshot, viewer, since)).decode()
        return frames[viewer, since]

    def _keep(self, snapshot: Snapshot) -> None:
        if self._snapshot is None or snapshot.version >= self._snapshot.version:
            self._snapshot, self._frames = snapshot, {}


_rooms: dict[str, Room] = {}


@contextmanager
def room_of(match_id: str, watcher: asyncio.Event) -> Iterator[Room]:
    room = _rooms.get(match_id) or _rooms.setdefault(match_id, Room(match_id))
    if not room.watchers:
        hub.listen(f"match:{match_id}", room.hear)
    room.watchers.add(watcher)
    try:
        yield room
    finally:
        room.watchers.remove(watcher)
        if not room.watchers:
            hub.ignore(f"match:{match_id}", room.hear)
            del _rooms[match_id]

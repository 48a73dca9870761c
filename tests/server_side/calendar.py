"""A time that passes only when a test says so, for tables in this process."""

import asyncio
import time
from datetime import UTC, datetime
from types import SimpleNamespace

from stateroom.tables import autoplay, draft, presence, server, table
from stateroom.tables.hosting import caretaker

HOUR, DAY = 3600, 24 * 3600


class Calendar:
    def __init__(self, monkeypatch):
        self.now = datetime(2027, 3, 26, 12, tzinfo=UTC).timestamp()
        stand_in = SimpleNamespace(time=lambda: self.now, monotonic=time.monotonic)
        for module in (autoplay, caretaker, draft, presence, server, table):
            monkeypatch.setattr(module, "time", stand_in)

    def jump(self, local, seconds):
        """All at once, as for a server that was off. Returns once the table has done what fell due."""
        self.now += seconds
        local.venue.run(self._catch_up(local.table))

    def run(self, local, seconds):
        """The table does each thing when it falls due."""
        end = self.now + seconds
        while (due := local.table._due) and due <= end:
            self.jump(local, max(0, due - self.now))
        self.now = end

    async def _catch_up(self, table):
        with table.watch((changed := asyncio.Event()).set):
            table.wake()
            while table._due and table._due <= self.now:
                changed.clear()
                await asyncio.wait_for(changed.wait(), 10)

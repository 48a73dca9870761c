"""What a table knows of the server that it is open on."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from stateroom.store import Store

BEATS_KEPT = 8


class Server:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.url: Callable[[], str] = str
        self.reporting = asyncio.Lock()
        """Held while a whole history is in memory for a page that anyone may ask for."""
        self._beats = deque[float](maxlen=BEATS_KEPT)

    async def recall(self) -> None:
        self._beats.append(float(await self.store.settings.get("running") or 0))

    async def beat(self) -> None:
        """Records that it is running, so that after an outage it knows how much time was lost."""
        await self.store.settings.set("running", str(now := time.time()))
        self._beats.append(now)

    def last_running(self, before: float) -> float | None:
        return max((beat for beat in self._beats if beat < before), default=None)

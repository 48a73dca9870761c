"""Slows what comes too fast."""

import asyncio
import time


class Pace:
    """Lets so many through at once, and then spaces them out."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._gap, self._credit = 1 / a_second, at_once / a_second
        self._paid_until = 0.0

    @property
    def delay(self) -> float:
        """The seconds that the next must wait."""
        return max(self._paid_until + self._gap - self._credit - time.monotonic(), 0)

    def count(self) -> float:
        """Returns the seconds that this one must wait, if that is above 0."""
        now = time.monotonic()
        self._paid_until = max(self._paid_until, now) + self._gap
        return self._paid_until - self._credit - now

    async def keep(self) -> None:
        if (delay := self.count()) > 0:
            await asyncio.sleep(delay)

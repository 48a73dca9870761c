"""Whose screen is connected, and what each has missed. After a restart, they all connect again."""

import time
from collections.abc import Callable

AWAY_SECONDS = 25


class Presence:
    def __init__(self, on_arrival: Callable[[], None], seen: dict[str, int]) -> None:
        self._on_arrival = on_arrival
        self._here_until: dict[str, float] = {}
        self._seen = seen
        """The last step that each was shown."""
        self.unsaved: dict[str, int] = {}
        self.missed: dict[str, range] = {}
        """The steps of their last absence, until they next act."""

    def here(self) -> list[str]:
        return sorted(member for member, until in self._here_until.items() if until > time.time())

    def see(self, member: str, step: int, short_absence: float) -> None:
        """A short absence, in seconds, needs no catching up."""
        absence, seen = time.time() - self._here_until.get(member, 0), self._seen.get(member)
        self._here_until[member] = time.time() + AWAY_SECONDS
        if seen != step:
            self._seen[member] = self.unsaved[member] = step
        if absence >= short_absence and seen is not None:
            self.missed[member] = range(seen + 1, step + 1)
        if absence >= 0:
            self._on_arrival()

"""Whose screen is connected. It is not stored: after a restart, they all connect again."""

import time
from collections.abc import Callable

AWAY_SECONDS = 25


class Presence:
    def __init__(self, on_arrival: Callable[[], None]) -> None:
        self._on_arrival = on_arrival
        self._here_until: dict[str, float] = {}

    def here(self) -> list[str]:
        return sorted(member for member, until in self._here_until.items() if until > time.time())

    def see(self, member: str) -> None:
        was_away = self._here_until.get(member, 0) <= time.time()
        self._here_until[member] = time.time() + AWAY_SECONDS
        if was_away:
            self._on_arrival()

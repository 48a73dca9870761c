"""Whose screen is connected, and what each has missed. After a restart, they all connect again."""

import time

from msgspec import Struct, structs

AWAY_SECONDS = 25
# Less than the time between a page's pings, so that other servers hear of each.
REPEAT_SECONDS = 8


class Sighting(Struct, array_like=True):
    member: str
    step: int
    """The last that they were shown."""
    at: float = 0
    missed: tuple[int, int] = (0, 0)
    """The range of steps of their last absence, until they next act."""


class Presence:
    def __init__(self, seen: dict[str, int]) -> None:
        self._last = {member: Sighting(member, step) for member, step in seen.items()}
        self._told_at: dict[str, float] = {}
        self.unsaved: dict[str, int] = {}
        self.untold: dict[str, Sighting] = {}
        """For other servers."""

    def here(self) -> list[str]:
        since = time.time() - AWAY_SECONDS
        return sorted(member for member, sighting in self._last.items() if sighting.at > since)

    def has_seen(self, member: str | None) -> bool:
        return member in self._last

    def missed(self, member: str | None) -> range:
        return range(*self._last[member].missed) if member in self._last else range(0)

    def see(self, member: str, step: int, short_absence: float) -> bool:
        """Returns whether they have just arrived. A short absence, in seconds, needs no catching up."""
        now, last = time.time(), self._last.get(member) or Sighting(member, -1)
        absence = now - last.at - AWAY_SECONDS
        missed = (last.step + 1, step + 1) if absence >= short_absence and last.step >= 0 else last.missed
        self._last[member] = sighting = Sighting(member, step, now, missed)
        if last.step != step:
            self.unsaved[member] = step
        if now > self._told_at.get(member, 0) + REPEAT_SECONDS:
            self.untold[member], self._told_at[member] = sighting, now
        return absence >= 0

    def hear_of(self, sighting: Sighting) -> bool:
        """From another server. Returns whether they have just arrived."""
        last = self._last.get(sighting.member) or Sighting(sighting.member, -1)
        if sighting.at >= last.at:
            self._last[sighting.member] = sighting
        return sighting.at >= last.at + AWAY_SECONDS

    def acted(self, member: str) -> None:
        if self.missed(member):
            self._last[member] = structs.replace(self._last[member], at=time.time(), missed=(0, 0))
            self.untold[member] = self._last[member]

"""The clock on a wait. It keeps the moment at which it ends, so a restart does not disturb it."""

from msgspec import Struct, structs


class Clock(Struct, frozen=True):
    questions: list[str]
    """It goes on while some of these are open. Any other starts a new one."""
    allowed: float
    left: float
    """When it last stopped or started."""
    ends: float | None = None
    held: bool = False

    @property
    def is_out(self) -> bool:
        return not self.left

    def left_at(self, now: float) -> float:
        return self.left if self.ends is None else max(0.001, self.ends - now)

    def stopped(self, now: float, extra: float = 0, held: bool | None = None) -> "Clock":
        held = self.held if held is None else held
        return Clock(self.questions, self.allowed + extra, self.left_at(now) + extra, held=held)

    def running(self, now: float) -> "Clock":
        return self if self.ends or self.held or self.is_out else structs.replace(self, ends=now + self.left)

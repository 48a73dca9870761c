"""The clock on a wait. It keeps the moment at which it ends, so a restart does not disturb it."""

from msgspec import Struct, structs

from stateroom.engine import N_, Term
from stateroom.engine.schedule import HOUR, Schedule

LONGEST_NOTICE = 24 * HOUR


class Extension(Term):
    """A deadline gets each at most once."""

    OUTAGE = "outage", N_("The server was down, so the deadline is put back by the time that was lost.")
    GRACE = "grace", N_("The deadline has passed, and the period of grace begins.")


class Clock(Struct, frozen=True, omit_defaults=True):
    questions: list[str]
    """It goes on while some of these are open. Any other starts a new one."""
    allowed: float
    left: float
    """When it last stopped or started."""
    ends: float | None = None
    held: bool = False
    closes: float | None = None
    """By post, when it ends early, now that all are ready."""
    reminder: float = 0
    """How long before its end those who are awaited have yet to be reminded."""
    extensions: tuple[Extension, ...] = ()

    @property
    def due(self) -> float | None:
        return self.ends and min(self.ends - self.reminder, self.closes or self.ends)

    @property
    def runs_out(self) -> float | None:
        return self.ends and min(self.ends, self.closes or self.ends)

    @property
    def is_out(self) -> bool:
        return not self.left

    def left_at(self, now: float) -> float:
        return self.left if self.ends is None else max(0.001, self.ends - now)

    def closing(self, schedule: Schedule, now: float) -> float | None:
        """When it `closes`, if all are ready. Grace is only for the late."""
        if self.ends and Extension.GRACE in self.extensions:
            return now
        if self.ends and schedule.close_early:
            return self.closes or now + schedule.early_hours * HOUR
        return None

    def stopped(self, now: float, extra: float = 0, held: bool | None = None) -> "Clock":
        held = self.held if held is None else held
        allowed, left = self.allowed + extra, self.left_at(now) + extra
        return structs.replace(self, allowed=allowed, left=left, ends=None, held=held, closes=None)

    def running(self, now: float) -> "Clock":
        return self if self.ends or self.held or self.is_out else structs.replace(self, ends=now + self.left)


def deadline_at(ends: float, questions: list[str], now: float) -> Clock:
    left = ends - now
    return Clock(questions, left, left, ends, reminder=min(left / 4, LONGEST_NOTICE))

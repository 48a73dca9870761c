"""When the turns of a table that plays by post fall due."""

from datetime import datetime, timedelta
from functools import cache
from itertools import count
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Meta, Struct

from stateroom.engine.words import _

HOUR = 3600
Hours = Annotated[float, Meta(ge=0, le=366 * 24)]
zones = cache(available_timezones)


class Schedule(Struct, forbid_unknown_fields=True):
    every: Annotated[float, Meta(ge=0.0001, le=1000)] = 1
    unit: Literal["hours", "days"] = "days"
    first: Annotated[str, Meta(pattern=r"^2\d{3}-\d\d-\d\dT\d\d:\d\d(:\d\d)?\Z")] | None = None
    """By the clocks of the zone. With none, each turn gets its full time from when it opens."""
    zone: str = "UTC"
    close_early: bool = True
    early_hours: Hours = 0
    """How long a turn stays open once all are ready."""
    grace_hours: Hours = 0
    """How long it waits for those who miss the deadline."""

    def __post_init__(self) -> None:
        if self.zone not in zones():
            raise ValueError(_("There is no time zone called “{zone}”.").format(zone=self.zone[:60]))
        if self.first:
            datetime.fromisoformat(self.first)

    @property
    def period(self) -> timedelta:
        return timedelta(**{self.unit: self.every})

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, ZoneInfo(self.zone))

    def deadline(self, now: float, is_first: bool = False) -> float:
        """Python adds to a local time by the wall clock, so 18:00 stays 18:00 when summer time begins."""
        period = self.period
        if not self.first:
            if self.unit == "days" and period.days:
                return (self.local(now) + period).timestamp()
            return now + period.total_seconds()
        # A turn that opens just before a date on the schedule runs on to the next.
        earliest = self.local(now if is_first else now + period.total_seconds() / 2)
        first = datetime.fromisoformat(self.first).replace(tzinfo=earliest.tzinfo)
        dates = ((first + turn * period).timestamp() for turn in count(max(0, (earliest - first) // period)))
        return next(date for date in dates if date > earliest.timestamp())

"""What can happen at a table, whatever its game."""

from stateroom.engine import MODERATOR, N_, Event, MemberId, SeatId
from stateroom.engine.events import Housekeeping
from stateroom.tables.state.clock import Extension


class MemberSeated(Housekeeping):
    text = N_("{member} joins {seat}.")
    member: MemberId
    seat: SeatId


class MemberRemoved(Housekeeping):
    text = N_("{member} has left the table.")
    member: MemberId


class PlaceHandedOver(Housekeeping):
    member: MemberId
    to_bot: bool

    def wording(self) -> str:
        return N_("A bot plays for {member}.") if self.to_bot else N_("{member} takes over from the bot.")


class AnsweredFor(Housekeeping):
    text = N_("The moderator answers for {member}.")
    member: MemberId


class OrderDrawn(Event):
    text = N_("The order of play is drawn: {seats}.")
    minor = True
    seats: list[SeatId]


class Rewound(Event):
    round: int

    def wording(self) -> str:
        if self.round:
            return N_("The moderator has rewound the game to a moment in round {round}. The dice are new.")
        return N_("The moderator has rewound the game to before its start.")


class SeedRenewed(Housekeeping):
    text = N_("The table has been copied, so the dice have a new seed.")


class Forked(Event):
    text = N_("What if…? Play goes on from here at a new table, with new dice.")


class TimeRanOut(Housekeeping):
    text = N_("Time is up.")


class DeadlineExtended(Housekeeping):
    reason: Extension

    def wording(self) -> str:
        return self.reason.text


class Published(Housekeeping):
    text = N_("The moderator publishes a dispatch.")
    round: int


class DebriefOpened(Housekeeping):
    text = N_("The moderator opens the secrets.")


class Said(Event):
    minor = True
    member: MemberId
    words: str
    """Empty once the moderator has hidden it."""
    to: list[str]

    def wording(self) -> str:
        if not self.words:
            return N_("The moderator has hidden a message.")
        return N_("The moderator says: {words}") if self.member == MODERATOR else N_("{member} says: {words}")


class Posted(Event):
    topic = N_("Statements")
    minor = True
    seat: SeatId | None
    words: str
    """Empty once the moderator has hidden it."""

    def wording(self) -> str:
        if not self.words:
            return N_("The moderator has hidden a post.")
        return N_("{seat} makes a statement.") if self.seat else N_("The moderator makes a statement.")

"""What can happen at a table, whatever its game."""

from stateroom.engine import MODERATOR, N_, Event, MemberId, SeatId
from stateroom.tables.clock import Extension


class MemberSeated(Event):
    text = N_("{member} joins {seat}.")
    minor = True
    member: MemberId
    seat: SeatId


class MemberRemoved(Event):
    text = N_("{member} has left the table.")
    minor = True
    member: MemberId


class PlaceHandedOver(Event):
    minor = True
    member: MemberId
    to_bot: bool

    def wording(self) -> str:
        return N_("A bot plays for {member}.") if self.to_bot else N_("{member} takes over from the bot.")


class AnsweredFor(Event):
    text = N_("The moderator answers for {member}.")
    minor = True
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


class SeedRenewed(Event):
    text = N_("The table has been copied, so the dice have a new seed.")
    minor = True


class Forked(Event):
    text = N_("What if…? Play goes on from here at a new table, with new dice.")


class TimeRanOut(Event):
    text = N_("Time is up.")
    minor = True


class DeadlineExtended(Event):
    minor = True
    reason: Extension

    def wording(self) -> str:
        return self.reason.text


class Published(Event):
    text = N_("The moderator publishes the dispatch for round {round}.")
    minor = True
    round: int


class DebriefOpened(Event):
    text = N_("The moderator opens the secrets.")
    minor = True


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

"""Things that happened, and who may know them."""

from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from stateroom.engine.actions import snake_case
from stateroom.engine.words import N_, Names, SeatId, Text

EVERYONE = ""


class Event(Struct, tag_field="kind", tag=snake_case):
    """Data, with people as ids. It becomes a sentence only when it is read."""

    text: ClassVar[str]
    minor: ClassVar[bool] = False
    """It belongs in the story, but never in a headline."""
    momentous: ClassVar[bool] = False
    """It leads the headline, even over the roll that caused it."""
    beats: ClassVar[int] = 1
    """How long bots leave it on the screens, in units of the table's pace."""
    topic: ClassVar[str] = ""
    """The heading under which a dispatch tells it."""

    def wording(self) -> str:
        return self.text

    def sentence(self, names: Names) -> str:
        return names.fill(self.wording(), self)


class Started(Event):
    text = N_("The game begins.")


class Adjusted(Event):
    owner: SeatId
    what: Text
    to: int | SeatId | None

    def wording(self) -> str:
        if self.owner == "table":
            return N_("The moderator sets {what} to {to}.")
        return N_("The moderator sets {what} for {owner} to {to}.")


class Housekeeping(Event):
    """Of the table, and no part of the game's story."""

    topic = N_("At the table")
    minor = True


class Skipped(Housekeeping):
    text = N_("The moderator moves play on.")


class Ended(Event):
    momentous = True
    ending: str
    how: Text
    winners: list[SeatId]

    def wording(self) -> str:
        if len(self.winners) > 3:
            return N_("{how}. The victory is shared.")
        return N_("{how}. Victory: {winners}.") if self.winners else N_("{how}. The game is over.")


E = TypeVar("E", bound=Event)


class Told(Struct, Generic[E], omit_defaults=True):
    """An event as it was told: to whom, in which round, and with the dice that brought it about."""

    event: E
    round: int
    audience: tuple[str, ...] = ()
    """Nobody is named when everyone may know."""
    dice: list[int] = []
    by_hand: bool = False


AnyTold = Told[Any]

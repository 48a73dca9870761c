"""What the nations and the moderator do."""

from typing import Annotated

from msgspec import Meta

from stateroom.engine import N_, Action, ModeratorAction, NewSeatId, SeatId
from stateroom.engine.limits import LONGEST_NAME
from stateroom.games.nationgame.setup import Amount, Count, Point


class FoundCity(Action):
    label = N_("Found a city")
    id: NewSeatId
    at: Point


class Recruit(Action):
    label = N_("Recruit")
    city: str
    count: Count


class Discharge(Action):
    label = N_("Discharge")
    city: str
    count: Count


class Migrate(Action):
    label = N_("Send migrants")
    city: str
    to: str
    count: Count


class March(Action):
    label = N_("March out")
    id: NewSeatId
    city: str
    count: Count
    to: str | Point
    enlist: bool = False
    """First recruit as many as the garrison lacks."""


class Redirect(Action):
    label = N_("Redirect")
    army: str
    to: str | Point


class Ally(Action, rename={"with_": "with"}):
    label = N_("Offer an alliance")
    with_: SeatId


class BreakAlliance(Action, rename={"with_": "with"}):
    label = N_("Break the alliance")
    with_: SeatId


Order = FoundCity | Recruit | Discharge | Migrate | March | Redirect | Ally | BreakAlliance


class TakeBack(Action):
    label = N_("Take back")
    order: Count


class StandingOrder(Action):
    """Gives the settlement's routine orders as each turn opens."""

    label = N_("Save the standing order")
    city: str
    garrison: Amount | None = None
    surplus_to: str | None = None


class FoundNation(Action):
    label = N_("Found a new nation")
    at: Point | None = None


class EndTurn(ModeratorAction):
    label = N_("End the turn")


class PlayOn(Action):
    """The moderator's ends turns at once. A nation's says that it is ready for that."""

    label = N_("Play on until someone has a decision")


class RenamePlace(ModeratorAction):
    """Players name their cities, and a name may be rude."""

    label = N_("Rename")
    place: str
    name: Annotated[str, Meta(pattern=r"\w", max_length=LONGEST_NAME)] = "New Town"


# Before the start. A member acts for their own seat, and the moderator names one.


class UseMap(Action):
    """With no seat, the moderator's sets the common map. With no map, it goes back to the common one."""

    label = N_("Use this map")
    map: str | None = None
    seat: SeatId | None = None


class PlaceCapitol(Action):
    label = N_("Put the capitol here")
    at: Point
    seat: SeatId | None = None


class PlaceMap(ModeratorAction):
    """Moves a seat's own map, so that its capitol comes to this point."""

    label = N_("Move the country here")
    at: Point
    seat: SeatId


class SetWorld(ModeratorAction):
    label = N_("Save and arrange afresh")
    shared: bool = False
    any_size: bool = False

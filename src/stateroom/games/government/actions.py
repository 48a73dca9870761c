"""What the players and the moderator can do."""

from typing import Annotated

from msgspec import Meta

from stateroom.engine import N_, Action, MemberId, ModeratorAction, SeatId
from stateroom.games.government.printed import Policy

MOST_HANDS = 500
Hands = Annotated[int, Meta(ge=0, le=MOST_HANDS)]


class Elect(Action):
    label = N_("Elect")
    candidate: MemberId


class Propose(Action):
    label = N_("Propose")
    policy: Policy
    target: SeatId | None = None
    hands: bool = False
    """A team on one device puts it to a show of hands, in place of casting the device's one vote."""


class Vote(Action):
    label = N_("Vote")
    approve: bool


class CountHands(Action):
    label = N_("Count the hands")
    ayes: Hands
    noes: Hands


class Sign(Action):
    label = N_("Sign")


class Veto(Action):
    label = N_("Veto")


class Mark(Action):
    label = N_("Mark a policy")
    policy: Policy
    target: SeatId | None = None


class RollEvent(ModeratorAction):
    label = N_("Roll the event")


class RollWar(ModeratorAction):
    label = N_("Roll for the war")


class CloseVote(ModeratorAction):
    label = N_("Close the vote")


class CallLastRound(ModeratorAction):
    label = N_("Make this the last round")

"""What the factions and the moderator do."""

from typing import Annotated

from msgspec import Meta

from stateroom.engine import N_, Action, ModeratorAction, Rounds, SeatId
from stateroom.games.forbidden_kingdom.scenario import Choice


class Promise(Action):
    """It replaces the faction's earlier word to the same factions on the same issue."""

    label = N_("Promise")
    round: Rounds
    issue: Annotated[int, Meta(ge=1, le=2)]
    choice: Choice
    to: list[SeatId] = []


class Ballot(Action):
    label = N_("Cast the ballot")
    choices: Annotated[list[Choice], Meta(min_length=2, max_length=2)]


class Tally(ModeratorAction):
    label = N_("Count the ballots")


class Roll(Action):
    label = N_("Roll the die")

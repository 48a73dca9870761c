"""What all games share. A game's rules, bots and data import this and nothing else of Stateroom's."""

from stateroom.engine.actions import Action, Adjust, Advance, Data, ModeratorAction, Ready, snake_case
from stateroom.engine.ballots import Ballot, Count, Election, majority_of
from stateroom.engine.bots import any_answer, any_value
from stateroom.engine.events import EVERYONE, Event
from stateroom.engine.game import (
    MODERATOR,
    Game,
    Measures,
    Options,
    Outcome,
    Seat,
    TeamSize,
    file_name,
    in_the_lead,
    places,
)
from stateroom.engine.limits import LARGEST_NUMBER, NewSeatId, Prose, Rounds
from stateroom.engine.offers import Allowed, Between, ListOf, Offer
from stateroom.engine.refusals import Malformed, Refusal, Refused, require
from stateroom.engine.scene import Scene
from stateroom.engine.view import View
from stateroom.engine.words import N_, Aside, MemberId, Names, SeatId, Term, Text, _, ngettext, signed

__all__ = [
    "EVERYONE",
    "LARGEST_NUMBER",
    "MODERATOR",
    "N_",
    "Action",
    "Adjust",
    "Advance",
    "Allowed",
    "Aside",
    "Ballot",
    "Between",
    "Count",
    "Data",
    "Election",
    "Event",
    "Game",
    "ListOf",
    "Malformed",
    "Measures",
    "MemberId",
    "ModeratorAction",
    "Names",
    "NewSeatId",
    "Offer",
    "Options",
    "Outcome",
    "Prose",
    "Ready",
    "Refusal",
    "Refused",
    "Rounds",
    "Scene",
    "Seat",
    "SeatId",
    "TeamSize",
    "Term",
    "Text",
    "View",
    "_",
    "any_answer",
    "any_value",
    "file_name",
    "in_the_lead",
    "majority_of",
    "ngettext",
    "places",
    "require",
    "signed",
    "snake_case",
]

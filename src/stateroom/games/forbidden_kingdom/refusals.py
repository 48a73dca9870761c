"""Why no offer allows an action."""

from stateroom.engine import N_, Action, Adjust, Advance, Ready, Refusal
from stateroom.games.forbidden_kingdom.actions import Ballot, Promise, Roll, Tally
from stateroom.games.forbidden_kingdom.offers import TALKING
from stateroom.games.forbidden_kingdom.printed import Phase
from stateroom.games.forbidden_kingdom.state import State


def why_not(state: State, by: str, action: Action) -> Refusal | None:
    seat = state.seat_of(by)
    match action:
        case Ready() | Promise() | Ballot() | Roll() if not seat:
            return Refusal(N_("Only a faction may do that. You can answer for one of its members."))
        case Adjust(measure) if measure in state.adjustable():
            return Refusal(N_("A track stays within −5 and +5."), "K4")
        case Advance() if state.phase is Phase.VOTING:
            return Refusal(N_("The vote ends with its tally."))
        case Advance():
            return Refusal(N_("The round ends with the fourth die."), "K5")
        case Ballot() | Tally() if state.phase is not Phase.VOTING:
            return Refusal(N_("No vote is open."))
        case Ballot():
            return Refusal(N_("A faction in disgrace has no vote this round."), "K7")
        case Roll() if state.phase is Phase.EVENT:
            return Refusal(N_("Your faction has already rolled."), "K5")
        case Roll():
            return Refusal(N_("The dice come after the tally."), "K5")
        case Ready() if state.phase in TALKING:
            return Refusal(N_("Your faction has already said so."))
        case Promise(to=[]):
            return Refusal(N_("Choose whom to promise."))
        case Promise():
            return Refusal(N_("A promise is to other factions, about a vote that you have yet to cast."))
    return None

"""Why an action is not on offer: the first rule that stands in its way."""

from stateroom.engine import N_, Action, Adjust, ModeratorAction, Refusal
from stateroom.games.government import actions, legality, offers
from stateroom.games.government.events import Plan
from stateroom.games.government.printed import RULED_BY_ONE
from stateroom.games.government.state import Stage, State
from stateroom.games.government.world import Country, Status


def why_not(state: State, by: str, action: Action) -> Refusal | None:
    country = state.country_of(by)
    if isinstance(action, Adjust):
        return _why_not_adjust(state, action)
    if isinstance(action, ModeratorAction):
        return _not_now(state, action)
    if not country:
        return Refusal(N_("That is for a country’s members to do."))
    if not country.takes_turns:
        return Refusal(N_("{seat} is an anarchy, and its members only watch."), "G9", country.id)
    match action:
        case actions.Mark(policy, target):
            return legality.forbids(state.world, country, Plan(policy, target)) or _not_now(state, action)
        case actions.CountHands() if not state.by_hands(country):
            return Refusal(N_("Only a team round one device votes by show of hands."))
        case actions.Elect():
            return _why_not_elect(state, country, by)
        case actions.Propose():
            return _why_not_propose(state, country, by, action)
    return _why_not_decide(state, country, by, action)


def _not_now(state: State, action: Action) -> Refusal:
    """What the table is doing instead."""
    turn = state.turn
    if isinstance(action, actions.CloseVote):
        return Refusal(N_("No vote is open."), "G2")
    if isinstance(action, actions.CallLastRound):
        return Refusal(N_("This is already the last round."))
    if state.races or not turn:
        return Refusal(N_("{seat} must finish its election first."), "G5", next(iter(state.races)))
    if not turn.event_rolled:
        return Refusal(N_("A turn opens with its event, and {seat}’s is still to be rolled."), seat=turn.seat)
    if state.world.wars_of(turn.seat):
        return Refusal(N_("{seat} is at war, and the war takes its turn."), "G12", turn.seat)
    if turn.motion:
        return Refusal(
            N_("{seat} is deciding on a motion, and only one is open at a time."), "G1", turn.motion.seat
        )
    return Refusal(N_("{seat} is choosing its policy, and no motion is open."), "G1", turn.seat)


def _why_not_elect(state: State, country: Country, by: str) -> Refusal:
    race = state.races.get(country.id)
    if not race:
        return Refusal(N_("{seat} is not holding an election."), "G5", country.id)
    if by not in race.undecided():
        return _has_no_vote(by in race.votes, "G5")
    if race.run_off:
        return Refusal(N_("Only the two in the run-off can be chosen."), "G5")
    return Refusal(N_("Only a member of {seat} can be chosen."), "G5", country.id)


def _why_not_propose(state: State, country: Country, by: str, action: actions.Propose) -> Refusal:
    turn = state.turn
    if turn and turn.seat != country.id:
        return Refusal(N_("It is {seat}’s turn."), seat=turn.seat)
    if not any(offer.action is actions.Propose for offer in offers.awaited(state)):
        return _not_now(state, action)
    if by not in state.deciders(country) or (action.hands and country.form in RULED_BY_ONE):
        return Refusal(N_("In {seat}, {member} alone decides."), "G1", country.id, country.leader)
    forbidden = legality.forbids(state.world, country, Plan(action.policy, action.target))
    return forbidden or Refusal(N_("Only a team round one device votes by show of hands."))


def _why_not_decide(state: State, country: Country, by: str, action: Action) -> Refusal:
    motion = state.turn.motion if state.turn else None
    if state.races or not motion:
        return _not_now(state, action)
    if motion.seat != country.id:
        return Refusal(N_("This is for {seat} to decide."), "G2", motion.seat)
    if motion.stage is Stage.SIGNATURE:
        return Refusal(
            N_("The motion is carried, and only {member} may sign or veto it."), "G3", member=country.leader
        )
    if isinstance(action, actions.Sign | actions.Veto):
        return Refusal(N_("Only a president signs or vetoes, and only a motion that is carried."), "G3")
    if by not in state.deciders(country):
        return Refusal(N_("In {seat}, {member} alone decides."), "G15", country.id, country.leader)
    return _has_no_vote(by in motion.ballot.votes, "G2")


def _has_no_vote(voted: bool, rule: str) -> Refusal:
    if voted:
        return Refusal(N_("You have already voted."), rule)
    return Refusal(N_("This ballot opened before you joined. You vote in the next one."))


def _why_not_adjust(state: State, action: Adjust) -> Refusal | None:
    seat, _dot, name = action.measure.partition(".")
    if seat not in state.world.countries or name not in ("points", "tech"):
        return Refusal(N_("Only a country’s points and technology can be adjusted."))
    if state.world.countries[seat].parent:
        return Refusal(N_("{seat} is a state, and shares its parent’s figures."), "G16", seat)
    if state.world.countries[seat].status is Status.ANARCHY:
        return Refusal(N_("{seat} is an anarchy, and out for good."), "G9", seat)
    if name == "points" and state.world.countries[seat].status is Status.UTOPIA:
        return Refusal(N_("{seat} is a Utopia, and its points are frozen."), "G8", seat)
    is_too_low = name == "tech" and isinstance(action.to, int) and action.to < 1
    return Refusal(N_("Technology never falls below 1."), "G6") if is_too_low else None

"""Who may do what now, and why the others may not."""

from collections.abc import Iterator, Sequence
from typing import Any

from stateroom.engine import MODERATOR, N_, Action, Between, Offer, Refusal
from stateroom.games.government import legality
from stateroom.games.government.actions import (
    MOST_HANDS,
    CallLastRound,
    CloseVote,
    CountHands,
    Elect,
    Mark,
    Propose,
    RollEvent,
    RollWar,
    Sign,
    Veto,
    Vote,
)
from stateroom.games.government.events import Plan
from stateroom.games.government.printed import RULED_BY_ONE, TARGETED
from stateroom.games.government.state import Stage, State
from stateroom.games.government.world import Country


def awaited(state: State) -> list[Offer]:
    # When all who could answer have left the table, only the moderator can close the vote.
    return [offer for offer in _questions(state) if offer.who] or [_close_vote(state)]


def optional(state: State, who: str) -> Iterator[Offer]:
    country = state.country_of(who)
    if who == MODERATOR:
        if (state.races or (state.turn and state.turn.motion)) and any(
            offer.who for offer in _questions(state)
        ):
            yield _close_vote(state)
        if state.round < state.goals.rounds:
            yield Offer(CallLastRound, [who])
    elif country and country.takes_turns:
        yield from _plans(state, country, Mark, [who], question="")
        if _counting_hands(state, country):
            hands = Between(0, MOST_HANDS)
            yield Offer(CountHands, [who], {"ayes": hands, "noes": hands}, _question(state, country.id))


def _questions(state: State) -> Iterator[Offer]:
    countries, turn = state.world.countries, state.turn
    if state.races or not turn:
        for seat, race in state.races.items():
            voters = _still_here(state, countries[seat], race.undecided())
            yield Offer(Elect, voters, {"candidate": race.candidates}, _question(state, seat))
        return
    country, motion, question = countries[turn.seat], turn.motion, _question(state, turn.seat)
    if not turn.event_rolled:
        yield Offer(RollEvent, [MODERATOR], question=question)
    elif state.world.wars_of(turn.seat):
        yield Offer(RollWar, [MODERATOR], question=question)
    elif not motion:
        hands = [False, True] if state.by_hands(country) and country.form not in RULED_BY_ONE else [False]
        yield from _plans(state, country, Propose, state.deciders(country), question, hands=hands)
    elif motion.stage is Stage.SIGNATURE:
        president = [str(countries[motion.seat].leader)]
        yield Offer(Sign, president, question=question)
        yield Offer(Veto, president, question=question)
    elif countries[motion.seat].form in RULED_BY_ONE:
        # Whoever leads now answers an offer of statehood, even one made to a leader who has left.
        yield Offer(Vote, state.deciders(countries[motion.seat]), {"approve": [True, False]}, question)
    else:
        voters = _still_here(state, countries[motion.seat], motion.ballot.undecided())
        yield Offer(Vote, voters, {"approve": [True, False]}, question)


def _plans(
    state: State, country: Country, action: type[Action], who: list[str], question: str, **more: Sequence[Any]
) -> Iterator[Offer]:
    """One offer for all the policies without a target, and one for each of the others."""
    choices = legality.choices(state.world, country)
    plain = [policy for policy in choices if policy not in TARGETED]
    yield Offer(action, who, {"policy": plain, "target": [None], **more}, question, shared=True)
    for policy, targets in choices.items():
        if policy in TARGETED:
            yield Offer(action, who, {"policy": [policy], "target": targets, **more}, question, shared=True)


def _question(state: State, seat: str) -> str:
    turn = state.turn
    if seat in state.races or not turn:
        return f"race {state.races[seat].number}"
    motion = f"{turn.motion.seat} {turn.motion.stage}" if turn.motion else ""
    return f"{state.round} {turn.seat} {turn.proposals} {motion}"


def _close_vote(state: State) -> Offer:
    return Offer(
        CloseVote, [MODERATOR], question=" ".join(_question(state, seat) for seat in state.races or [""])
    )


def _still_here(state: State, country: Country, voters: list[str]) -> list[str]:
    members = set(state.members(country))
    return [voter for voter in voters if voter in members]


def _counting_hands(state: State, country: Country) -> bool:
    if not state.by_hands(country):
        return False
    if state.races:
        return country.id in state.races
    motion = state.turn.motion if state.turn else None
    voting = motion is not None and motion.seat == country.id and motion.stage is not Stage.SIGNATURE
    return voting and country.form not in RULED_BY_ONE


def why_not(state: State, by: str, action: Action) -> Refusal:
    """The first rule that stands in the way of an action that is not on offer."""
    country = state.country_of(by)
    if isinstance(action, RollEvent | RollWar | CloseVote | CallLastRound):
        return Refusal(N_("Only the moderator may do that.")) if country else _not_now(state, action)
    if not country:
        return Refusal(N_("That is for a country’s members to do."))
    if not country.takes_turns:
        return Refusal(N_("{seat} is an anarchy, and its members only watch."), "G9", country.id)
    match action:
        case Mark(policy, target):
            return legality.forbids(state.world, country, Plan(policy, target)) or _not_now(state, action)
        case CountHands() if not state.by_hands(country):
            return Refusal(N_("Only a team round one device votes by show of hands."))
        case Elect():
            return _why_not_elect(state, country, by)
        case Propose():
            return _why_not_propose(state, country, by, action)
    return _why_not_decide(state, country, by, action)


def _not_now(state: State, action: Action) -> Refusal:
    """What the table is doing instead."""
    turn = state.turn
    if isinstance(action, CloseVote):
        return Refusal(N_("No vote is open."), "G2")
    if isinstance(action, CallLastRound):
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


def _why_not_propose(state: State, country: Country, by: str, action: Propose) -> Refusal:
    turn = state.turn
    if turn and turn.seat != country.id:
        return Refusal(N_("It is {seat}’s turn."), seat=turn.seat)
    if not any(offer.action is Propose for offer in _questions(state)):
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
    if isinstance(action, Sign | Veto):
        return Refusal(N_("Only a president signs or vetoes, and only a motion that is carried."), "G3")
    if by not in state.deciders(country):
        return Refusal(N_("In {seat}, {member} alone decides."), "G15", country.id, country.leader)
    return _has_no_vote(by in motion.ballot.votes, "G2")


def _has_no_vote(voted: bool, rule: str) -> Refusal:
    if voted:
        return Refusal(N_("You have already voted."), rule)
    return Refusal(N_("This ballot opened before you joined. You vote in the next one."))

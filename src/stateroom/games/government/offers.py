"""Who may do what now."""

from collections.abc import Iterator

from msgspec import structs

from stateroom.engine import MODERATOR, Between, Offer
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
from stateroom.games.government.printed import RULED_BY_ONE, TARGETED
from stateroom.games.government.state import Stage, State
from stateroom.games.government.world import Country


def awaited(state: State) -> list[Offer]:
    # When all who could answer have left the table, only the moderator can close the vote.
    return [offer for offer in _questions(state) if offer.who] or [_close_vote(state)]


def optional(state: State, who: str) -> Iterator[Offer]:
    country = state.country_of(who)
    if who == MODERATOR:
        deciding = state.races or (state.turn and state.turn.motion)
        if deciding and any(offer.who for offer in _questions(state)):
            yield _close_vote(state)
        if state.round < state.goals.rounds:
            yield Offer(CallLastRound, [who], standing=True)
    elif country and country.takes_turns:
        yield from _plans(state, country, Offer(Mark, [who], standing=True))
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
        proposing = Offer(Propose, state.deciders(country), {"hands": hands}, question, shared=True)
        yield from _plans(state, country, proposing)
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


def _plans(state: State, country: Country, offer: Offer) -> Iterator[Offer]:
    """The offer once for all the policies without a target, and once for each of the others."""
    choices = legality.choices(state.world, country)
    plain = [policy for policy in choices if policy not in TARGETED]
    yield structs.replace(offer, fields={"policy": plain, "target": [None], **offer.fields})
    for policy, targets in choices.items():
        if policy in TARGETED:
            yield structs.replace(offer, fields={"policy": [policy], "target": targets, **offer.fields})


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

"""Who may do what now."""

from collections.abc import Iterator

from stateroom.engine import MODERATOR, Allowed, Ballot, Between, Election, Offer
from stateroom.games.government import actions, legality
from stateroom.games.government.printed import RULED_BY_ONE, TARGETED, Policy
from stateroom.games.government.state import Stage, State
from stateroom.games.government.world import Country

HANDS: dict[str, Allowed] = dict.fromkeys(("ayes", "noes"), Between(0, actions.MOST_HANDS))


def awaited(state: State) -> list[Offer]:
    # When all who could answer have left the table, only the moderator can close the vote.
    return _questions(state) or [_close_vote(state)]


def optional(state: State, who: str) -> Iterator[Offer]:
    country = state.country_of(who)
    if who == MODERATOR:
        deciding = state.races or (state.turn and state.turn.motion)
        if deciding and _questions(state):
            yield _close_vote(state)
        if state.round < state.goals.rounds:
            yield Offer(actions.CallLastRound, [who], standing=True)
    elif country and country.takes_turns:
        yield from (Offer(actions.Mark, [who], plan, standing=True) for plan in _plans(state, country))
        if _counting_hands(state, country):
            yield Offer(actions.CountHands, [who], HANDS, _question(state, country.id))


def _questions(state: State) -> list[Offer]:
    """Those that someone is here to answer."""
    countries, turn = state.world.countries, state.turn
    if state.races or not turn:
        return [
            Offer(actions.Elect, voters, {"candidate": race.candidates}, _question(state, seat))
            for seat, race in state.races.items()
            if (voters := _yet_to_vote(state, countries[seat], race))
        ]
    motion, question = turn.motion, _question(state, turn.seat)
    if not turn.event_rolled:
        return [Offer(actions.RollEvent, [MODERATOR], question=question)]
    if state.world.wars_of(turn.seat):
        return [Offer(actions.RollWar, [MODERATOR], question=question)]
    if not motion:
        return _proposals(state, countries[turn.seat], question)
    deciding = countries[motion.seat]
    if motion.stage is Stage.SIGNATURE:
        president = [str(deciding.leader)]
        return [Offer(action, president, question=question) for action in (actions.Sign, actions.Veto)]
    # Whoever leads now answers an offer of statehood, even one made to a leader who has left.
    alone = deciding.form in RULED_BY_ONE
    voters = state.deciders(deciding) if alone else _yet_to_vote(state, deciding, motion.ballot)
    return [Offer(actions.Vote, voters, {"approve": [True, False]}, question)] if voters else []


def _proposals(state: State, country: Country, question: str) -> list[Offer]:
    who = state.deciders(country)
    hands = [False, True] if country.form not in RULED_BY_ONE and state.by_hands(country) else [False]
    plans = _plans(state, country) if who else []
    return [Offer(actions.Propose, who, {**plan, "hands": hands}, question, shared=True) for plan in plans]


def _plans(state: State, country: Country) -> list[dict[str, Allowed]]:
    """The fields of one offer for all the policies without a target, and of one for each of the others."""
    plain: list[Policy] = []
    plans: list[dict[str, Allowed]] = [{"policy": plain, "target": [None]}]
    for policy, targets in legality.choices(state.world, country).items():
        if policy in TARGETED:
            plans.append({"policy": [policy], "target": targets})
        else:
            plain.append(policy)
    return plans


def _question(state: State, seat: str) -> str:
    turn = state.turn
    if seat in state.races or not turn:
        return f"race {state.races[seat].number}"
    motion = f"{turn.motion.seat} {turn.motion.stage!s}" if turn.motion else ""
    return f"{state.round} {turn.seat} {turn.proposals} {motion}"


def _close_vote(state: State) -> Offer:
    questions = " ".join(_question(state, seat) for seat in state.races or [""])
    return Offer(actions.CloseVote, [MODERATOR], question=questions)


def _yet_to_vote(state: State, country: Country, poll: Ballot | Election) -> list[str]:
    """Of those who are still here."""
    members, votes = set(state.members(country)), poll.votes
    return [voter for voter in poll.voters if voter not in votes and voter in members]


def _counting_hands(state: State, country: Country) -> bool:
    if not state.by_hands(country):
        return False
    if state.races:
        return country.id in state.races
    motion = state.turn.motion if state.turn else None
    voting = motion is not None and motion.seat == country.id and motion.stage is not Stage.SIGNATURE
    return voting and country.form not in RULED_BY_ONE

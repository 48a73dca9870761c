"""Who may do what now."""

from collections.abc import Iterator, Sequence

from stateroom.engine import MODERATOR, Advance, Allowed, Between, ListOf, Offer, Ready, Seat
from stateroom.games.forbidden_kingdom.actions import Ballot, Promise, Roll, Tally
from stateroom.games.forbidden_kingdom.printed import CORNERS, Phase
from stateroom.games.forbidden_kingdom.scenario import CHOICES
from stateroom.games.forbidden_kingdom.state import State

TALKING = (Phase.STRATEGY, Phase.NEGOTIATION)
BOTH_ISSUES = ListOf(CHOICES, 2, 2)


def awaited(state: State) -> list[Offer]:
    """The factions. Once none is, the moderator, who need not wait for them."""
    return [_question(state, seat) for seat in _undecided(state)] or [_move_on(state)]


def optional(state: State, who: str) -> Iterator[Offer]:
    if who == MODERATOR and state.phase is not Phase.EVENT and _undecided(state):
        yield _move_on(state)
    for seat in state.seats:
        if who not in seat.members:
            continue
        if seat.id in state.ready:
            yield Offer(Ready, [who], {"ready": [False]}, _moment(state))
        if state.phase is Phase.VOTING and seat.id in state.cast:
            yield _question(state, seat)
        if (first := state.next_vote(seat.id)) <= (last := len(state.scenario.rounds)):
            others = ListOf([faction for faction in CORNERS if faction != seat.id], 1, len(CORNERS) - 1)
            yield _promise([who], others, Between(first, last), (1, 2))


def invitations(state: State) -> Iterator[Offer]:
    """A promise asks for one in return."""
    given = {word.subject for word in state.promises}
    for word in state.promises:
        answered = (word.to, word.seat, word.round, word.issue) in given
        if not answered and word.round >= state.next_vote(word.to):
            members = next(seat.members for seat in state.seats if seat.id == word.to)
            yield _promise(members, ListOf([word.seat], 1, 1), Between(word.round, word.round), [word.issue])


def _promise(who: list[str], to: ListOf, rounds: Between, issues: Sequence[int]) -> Offer:
    fields: dict[str, Allowed] = {"to": to, "round": rounds, "issue": issues, "choice": CHOICES}
    return Offer(Promise, who, fields, shared=True, standing=True)


def _undecided(state: State) -> list[Seat]:
    if state.phase is Phase.EVENT:
        return [seat for seat in state.seats if seat.id not in state.results[-1].dice]
    if state.phase is Phase.VOTING:
        return [seat for seat in state.seats if seat.id not in state.cast and state.has_vote(seat.id)]
    return [seat for seat in state.seats if seat.id not in state.ready]


def _question(state: State, seat: Seat) -> Offer:
    if state.phase is Phase.EVENT:
        return Offer(Roll, seat.members, shared=True)
    if state.phase is Phase.VOTING:
        return Offer(Ballot, seat.members, {"choices": BOTH_ISSUES}, shared=True)
    return Offer(Ready, seat.members, {"ready": [True]}, _moment(state), shared=True)


def _move_on(state: State) -> Offer:
    action = Advance if state.phase in TALKING else Tally
    return Offer(action, [MODERATOR], question=_moment(state), closes_turn=True)


def _moment(state: State) -> str:
    return f"{state.round} {state.phase}"

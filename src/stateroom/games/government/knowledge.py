"""What a viewer may know: the world and their own team's marks, but nobody's vote in an election."""

from msgspec import Struct

from stateroom.engine import MODERATOR, majority_of
from stateroom.games.government import legality
from stateroom.games.government.events import Plan
from stateroom.games.government.setup import Goals
from stateroom.games.government.state import State, Turn
from stateroom.games.government.world import World


class Polling(Struct):
    candidates: list[str]
    voters: int
    voted: int
    needed: int
    run_off: bool


class Situation(Struct):
    goals: Goals
    world: World
    turn: Turn | None
    elections: dict[str, Polling]
    country: str | None
    """The country that the viewer plays: for a state's members, its parent."""
    marks: dict[str, Plan]


def situation(state: State, viewer: str | None) -> Situation:
    country, world = state.country_of(viewer), state.world
    known = world.countries.values() if viewer == MODERATOR else [country] if country else []
    marks = {
        member: plan
        for realm in known
        if state.marks and realm.takes_turns
        for member in state.members(realm)
        if (plan := state.marks.get(member)) and not legality.forbids(world, realm, plan)
    }
    elections = {
        seat: Polling(
            race.candidates, len(race.voters), len(race.votes), majority_of(len(race.voters)), race.run_off
        )
        for seat, race in state.races.items()
    }
    return Situation(state.goals, world, state.turn, elections, country.id if country else None, marks)

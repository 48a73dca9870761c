"""Everything that a game of Government remembers."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct, field

from stateroom.engine import Ballot, Election, Game
from stateroom.games.government.events import Plan
from stateroom.games.government.printed import RULED_BY_ONE
from stateroom.games.government.setup import Goals, GovernmentOptions, Team
from stateroom.games.government.world import Country, World


class Stage(StrEnum):
    VOTE = "vote"
    SIGNATURE = "signature"
    OVERRIDE = "override"


class Motion(Struct):
    """A plan that is being decided: by its own country or, for an offer of statehood, then by the target."""

    plan: Plan
    seat: str
    ballot: Ballot
    stage: Stage = Stage.VOTE

    @property
    def is_answer(self) -> bool:
        return self.seat == self.plan.target


class Race(Election):
    number: int = 0
    run_off: bool = False


class Turn(Struct, omit_defaults=True):
    seat: str
    event_rolled: bool = False
    proposals: int = 0
    failures: int = 0
    motion: Motion | None = None
    over: bool = False


class State(Game, kw_only=True):
    seats: Sequence[Team]
    options: GovernmentOptions = field(default_factory=GovernmentOptions)
    goals: Goals = Goals()
    world: World = field(default_factory=World)
    turn: Turn | None = None
    races: dict[str, Race] = {}
    races_held: int = 0
    marks: dict[str, Plan] = {}

    def team(self, seat: str) -> Team:
        for team in self.seats:
            if team.id == seat:
                return team
        raise KeyError(seat)

    def members(self, country: Country) -> list[str]:
        """Its own, then those of its states (G16)."""
        members = [*self.team(country.id).members]
        for seat in country.states:
            members += self.team(seat).members
        return members

    def deciders(self, country: Country) -> list[str]:
        return [country.leader] if country.leader and country.form in RULED_BY_ONE else self.members(country)

    def country_of(self, member: str | None) -> Country | None:
        seat = self.seat_of(member)
        return self.world.realm(seat) if seat else None

    def by_hands(self, country: Country) -> bool:
        """The whole country is one team round one device."""
        return self.team(country.id).one_device and len(self.members(country)) == 1

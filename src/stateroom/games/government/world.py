"""The countries and their wars: who holds whom, and whether that ends the game. All of it is public."""

from msgspec import Struct, structs

from stateroom.engine import N_, Outcome, Term, places
from stateroom.games.government.printed import Effect, Form

CHAOS = Outcome("chaos")


class Status(Term):
    NORMAL = "normal", N_("Normal")
    UTOPIA = "utopia", N_("Utopia")
    ANARCHY = "anarchy", N_("Anarchy")


NORMAL, UTOPIA, ANARCHY = Status  # before Python 3.12, a member is slow to look up


class Country(Struct, omit_defaults=True):
    id: str
    form: Form
    points: int = 0
    tech: int = 1
    status: Status = NORMAL
    occupier: str | None = None
    parent: str | None = None
    states: list[str] = []
    leader: str | None = None
    turns_served: int = 0
    next_form: Form | None = None
    utopia_since: int = 0

    @property
    def takes_turns(self) -> bool:
        return self.parent is None and self.status is not ANARCHY

    def feels(self, effect: Effect, target: "Country") -> Effect:
        """What would really change: a Utopia's points are frozen (G8), and technology stops at 1 (G6)."""
        points = 0 if self.status is UTOPIA else effect.points
        hit = 0 if target.status is UTOPIA else effect.target_points
        return structs.replace(effect, points=points, tech=max(effect.tech, 1 - self.tech), target_points=hit)


class War(Struct, frozen=True):
    aggressor: str
    defender: str
    rebellion: bool = False


class World(Struct):
    countries: dict[str, Country] = {}
    wars: list[War] = []

    def realm(self, seat: str) -> Country:
        """The country that this seat plays: its own or, for a state, its parent (G16)."""
        country = self.countries[seat]
        return self.countries[country.parent] if country.parent else country

    def wars_of(self, seat: str) -> list[War]:
        """Oldest first."""
        return [war for war in self.wars if seat in (war.aggressor, war.defender)] if self.wars else []

    def occupied_by(self, seat: str) -> list[Country]:
        return [country for country in self.countries.values() if country.occupier == seat]

    def end_wars(self, seat: str) -> None:
        self.wars = [war for war in self.wars if seat not in (war.aggressor, war.defender)]

    def conquer(self, victor: str, loser: str) -> None:
        """G13."""
        self.end_wars(loser)
        for country in (*self.occupied_by(loser), self.countries[loser]):
            country.occupier = victor

    def adopt(self, parent: Country, state: Country) -> None:
        """G16."""
        for country in self.occupied_by(state.id):
            country.occupier = parent.id
        for seat in (state.id, *state.states):
            self.countries[seat].parent = parent.id
            parent.states.append(seat)
        state.states, state.leader = [], None

    def outcome(self) -> Outcome | None:
        """G17 to G19, in that order."""
        free = [country for country in self.countries.values() if not (country.parent or country.occupier)]
        if len(free) == 1 and free[0].takes_turns:
            return Outcome("single_flag", self._seats_of(free))
        for country in free:
            if country.status is NORMAL:
                return None
        living = [country for country in self.countries.values() if country.takes_turns]
        if all(country.status is UTOPIA for country in (*free, *living)):
            return Outcome("world_peace", self._seats_of(living))
        return None if living else CHAOS

    def ranking(self, winners: list[str]) -> dict[str, int]:
        """Winners, Utopias (oldest first), the free, the occupied, anarchies; then points and technology."""

        def merit(seat: str) -> tuple[int, ...]:
            realm = self.realm(seat)
            standing = seat in winners, realm.takes_turns, realm.status is UTOPIA, not realm.occupier
            return *standing, -realm.utopia_since, realm.points, realm.tech

        return places({seat: merit(seat) for seat in self.countries})

    def _seats_of(self, realms: list[Country]) -> list[str]:
        return [seat for seat in self.countries if self.realm(seat) in realms]

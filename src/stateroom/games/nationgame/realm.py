"""The nations, and all that they have on the map."""

from math import dist

from msgspec import Struct

from stateroom.games.nationgame import printed
from stateroom.games.nationgame.events import Ordered, Whereabouts
from stateroom.games.nationgame.ledger import Cause, Ledger
from stateroom.games.nationgame.maps.terrain import Terrain
from stateroom.games.nationgame.setup import Point

Position = tuple[float, float]


def position(point: Point) -> Position:
    """As it will be read back, or the next step would change people's views, however secret it was."""
    return float(point[0]), float(point[1])


class Settlement(Struct, omit_defaults=True):
    id: str
    name: str
    owner: str
    at: Point
    zones: list[Terrain]
    building: int = 0
    """The turn ends for which it is still only a site."""
    residents: int = 0
    garrison: int = 0
    crowded: int = 0
    """Turn ends in a row."""
    quakes: list[tuple[int, int]] = []
    """The share of each, and its last turn."""
    keep_garrison: int | None = None
    surplus_to: str | None = None

    @property
    def population(self) -> int:
        return self.residents + self.garrison

    @property
    def officials(self) -> int:
        return self.residents - self.civilians

    @property
    def civilians(self) -> int:
        return max(0, self.residents - (self.residents + self.garrison) // 10)


class Party(Struct, omit_defaults=True):
    """An army, which has an id, or migrants, who are bound for a settlement."""

    owner: str
    order: int
    size: int
    at: Position
    to: Point
    id: str = ""
    bound_for: str = ""
    turns_out: int = 0
    is_held: bool = False
    has_arrived: bool = False
    redirected: Point | None = None
    """Apart from `to`, which others can see."""


class Nation(Struct, omit_defaults=True):
    level: int
    resources: int
    capitol: str | None = None
    tech_points: int = 0
    fell_short: bool = False
    named: list[str] = []
    """As allies, in turns that have ended."""
    orders: list[Ordered] = []
    orders_given: int = 0
    orders_before: int = 0
    """Those given in turns that have ended."""
    report: Ledger = {}

    def note(self, cause: Cause, amount: int, place: str = "") -> None:
        if amount:
            amounts = self.report.setdefault(cause, {})
            amounts[place] = amounts.get(place, 0) + amount


class Realm(Struct):
    nations: dict[str, Nation] = {}
    places: dict[str, Settlement] = {}
    """Settlements and sites, in the order of their founding."""
    parties: list[Party] = []
    """In the order of their leaving."""
    used_ids: list[str] = []
    turn: int = 1

    def living(self) -> list[str]:
        return [seat for seat, nation in self.nations.items() if nation.capitol]

    def settlements(self, seat: str | None = None) -> list[Settlement]:
        return [each for each in self.places.values() if not each.building and seat in (None, each.owner)]

    def taken_points(self) -> list[Point]:
        return [each.at for each in self.places.values()]

    def armies(self, seat: str | None = None) -> list[Party]:
        return [party for party in self.parties if party.id and seat in (None, party.owner)]

    def head_count(self, seat: str) -> tuple[int, int]:
        """Its people, and the soldiers among them."""
        others = soldiers = 0
        for each in self.places.values():
            if each.owner == seat:
                others, soldiers = others + each.residents, soldiers + each.garrison
        for party in self.parties:
            if party.owner == seat and party.id:
                soldiers += party.size
            elif party.owner == seat:
                others += party.size
        return others + soldiers, soldiers

    def people(self, seat: str) -> int:
        return self.head_count(seat)[0]

    def recruits_allowed(self, seat: str) -> int:
        people, soldiers = self.head_count(seat)
        return max(0, people * printed.SOLDIERS_PERCENT // 100 - soldiers)

    def recruitable(self, city: Settlement) -> int:
        return min(city.civilians, self.recruits_allowed(city.owner))

    def surplus(self, city: Settlement) -> int:
        """The civilians who must leave for the others to fit, once they have grown by half."""
        return min(city.civilians, max(0, -self.room(city)))

    def room(self, city: Settlement) -> int:
        """For more people, who would still fit after the next growth."""
        return (2 * self.housing(city) + 1) // 3 - city.population

    def are_friends(self, one: str, other: str) -> bool:
        """The same nation, or allies."""
        return one == other or (other in self.nations[one].named and one in self.nations[other].named)

    def is_capitol(self, settlement: Settlement) -> bool:
        return self.nations[settlement.owner].capitol == settlement.id

    def limit(self, settlement: Settlement) -> int:
        nation = self.nations[settlement.owner]
        limits = printed.CAPITOL_LIMITS if nation.capitol == settlement.id else printed.CITY_LIMITS
        return limits[nation.level - 1]

    def housing(self, settlement: Settlement) -> int:
        limit = self.limit(settlement)
        return limit - limit * max(settlement.quakes)[0] // 100 if settlement.quakes else limit

    def is_overpopulated(self, settlement: Settlement) -> bool:
        return settlement.population > self.housing(settlement)

    def taken_names(self) -> set[str]:
        """What a suggestion must avoid: a starting capitol's name is not its id."""
        return {*self.used_ids, *self.nations, *(each.name for each in self.places.values())}

    def whereabouts(self, point: Position) -> Whereabouts:
        near = min(self.places.values(), key=lambda each: dist(each.at, point))
        return Whereabouts(near.name, round(point[0] - near.at[0]), round(point[1] - near.at[1]))

"""Where the game stands. A viewer is given a `World` too, with only what they may know in it."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeVar

from msgspec import field

from stateroom.engine import N_, Data, Refused, Scene, _
from stateroom.engine.petitions import Plea
from stateroom.games.revolution.actions import Keep, OfferDeal, Queue, SetOdds, Spend
from stateroom.games.revolution.events import Bundle, Changed, Fate, Lost, Revealed, Thing, Took
from stateroom.games.revolution.inventions import Terms
from stateroom.games.revolution.law.clauses import NEUTRAL, AnyClause, Clause, Condition
from stateroom.games.revolution.printed import WARES, District, Phase, Role, Stuff

C = TypeVar("C", bound=Clause)
CAPITAL = District.CAPITAL


class Land(Data):
    district: District
    q: int
    r: int
    owner: str | None = None
    buildings: dict[str, dict[str, int]] = {}
    """Each with its changes to named values."""

    def names(self, tile: str) -> list[str]:
        """What a law might call it."""
        return [tile, self.district] if self.owner else [tile, self.district, NEUTRAL]

    def touches(self, other: "Land") -> bool:
        across, down = self.q - other.q, self.r - other.r
        return abs(across) + abs(down) + abs(across + down) == 2


class Standing(Data):
    """What everyone knows of a seat."""

    role: Role | None = None
    points: int = 0
    alive: bool = True
    rules: bool = False
    """As last noticed, so that a fall from power can be counted."""
    turns: int = 0
    marks: list[Literal["passed", "barred", "backed_down", "risen", "inspected"]] = []
    """Of this round."""
    short: int = 0
    """The tiles that it has yet to give up."""


class Goal(Data):
    text: str
    round: int
    conditions: list[Condition] = []
    baseline: dict[str, int] = {}
    points: int | None = None
    claimed: bool = False


class Leave(Data):
    """To get past a law: by licence, by the moderator's waiver, or by crime."""

    law: str
    uses: int | None = 1
    kind: Literal["licence", "waiver", "crime"] = "licence"


class Hand(Data):
    """What only a seat and the moderator know."""

    technologies: list[str] = []
    bonuses: dict[str, int] = {}
    precedents: dict[str, Terms] = {}
    tallies: dict[str, int] = {}
    # The rest is lost with the last tile.
    goods: dict[str, int] = {}
    spent: dict[str, int] = {}
    unbooked: dict[str, int] = {}
    """What crime has added or taken, and others therefore never see."""
    leaves: list[Leave] = []
    goals: dict[str, Goal] = {}
    queue: Queue | None = None
    votes: dict[str, str] = {}
    glimpses: dict[str, dict[str, int]] = {}
    spied: dict[str, list[Goal]] = {}
    """What it has seen of other hands, and of their goals, in this round."""

    def count(self, good: str) -> int:
        return self.goods.get(good, 0)

    def fresh(self, good: str) -> int:
        return self.goods.get(good, 0) - self.spent.get(good, 0)

    def holds(self, goods: Mapping[str, int]) -> bool:
        for good, count in goods.items():
            if self.fresh(good) < count:
                return False
        return True

    def add(self, goods: Mapping[str, int], times: int = 1) -> None:
        """Fresh units are the first to go."""
        for good, count in goods.items():
            self.goods[good] = left = max(0, self.count(good) + count * times)
            for part in (self.spent, self.unbooked):
                if good in part:
                    part[good] = min(part[good], left)

    def books(self) -> dict[str, int]:
        declared = {good: count - self.unbooked.get(good, 0) for good, count in sorted(self.goods.items())}
        return {good: count for good, count in declared.items() if count > 0}

    def declare(self, books: Mapping[str, int]) -> None:
        """The rest was a crime's doing, so even open books must not show it (R20)."""
        self.unbooked = {good: count - books.get(good, 0) for good, count in self.goods.items()}

    def tally(self, deed: str, what: str | None = None, count: int = 1) -> int:
        for key in (deed, f"{deed}:{what}") if what else (str(deed),):
            self.tallies[str(key)] = self.tallies.get(key, 0) + count
        return self.tallies[key]


class Law(Data):
    id: str
    title: str
    author: str
    round: int
    """The one before it comes into force, and then that of its end."""
    text: str = ""
    clauses: list[AnyClause] = []
    rounds: int | None = None
    opponents: list[str] = []
    fate: Fate | None = None
    is_pact: bool = False
    """It comes of the moderator's terms or decree. It is no act of government, and outlives one."""
    circle: list[str] = []
    """If there are any, nobody else knows of it."""

    @property
    def label(self) -> str:
        return _(self.title)


class Holder(Data):
    seat: str
    since: int


class Deal(Data):
    seat: str
    offer: OfferDeal
    is_open: bool = True
    is_struck: bool = False


class Request(Plea):
    item: str | None = None
    terms: Terms | None = None
    keep: Keep = Keep.NO
    accepted: list[str] = []
    target: str | None = None
    host: str | None = None
    """The owner whose leave it needs."""
    tile: str | None = None
    """The tile to be worked, if it is a recipe that waits only for that leave."""

    @property
    def parties(self) -> list[str]:
        return [*self.seats, self.host] if self.host else self.seats

    def undecided(self) -> list[str]:
        return [seat for seat in self.parties if seat not in self.accepted] if self.terms else []


class Battle(Data):
    attacker: str
    tile: str
    defender: str | None
    via: list[str]
    asked: list[str]
    """Those who have yet to allow passage."""
    units: dict[str, int]
    guard: dict[str, int] | None = None
    """The defender's units, once they are known."""
    rolls: int = 0


class Rising(Data):
    caller: str
    seats: list[str]
    asked: list[str]
    """Those who have yet to join or, once there are odds, to go ahead."""
    odds: SetOdds | None = None


class Placing(Data):
    occasion: Literal["opening", "return", "uprising"]
    seats: list[str]
    cessions: dict[str, str] = {}
    """The tile that each revolutionary would hand over."""


class Commons(Data):
    """What everyone may know."""

    round: int = 0
    last_round: int = 0
    phase: Phase | None = None
    turn: str | None = None
    ready: list[str] = []
    strife: bool = False
    land: dict[str, Land] = {}
    people: dict[str, Standing] = {}
    values: dict[str, int] = {}
    """Those that the options or the moderator have changed."""
    wares: dict[str, Stuff] = field(default_factory=lambda: dict(WARES))
    arms: dict[str, dict[str, int]] = {}
    """What each invented kind of unit adds to its dice."""
    precedents: dict[str, Terms] = {}
    bills: list[Law] = []
    ended: list[Law] = []
    offices: dict[str, Holder] = {}
    societies: dict[str, list[str]] = {}
    placing: Placing | None = None
    rising: Rising | None = None
    rise_after_passing: bool = False
    rise_from_a_capital: bool = False


class World(Commons):
    """With what only some may know."""

    laws: list[Law] = []
    """In force, oldest first, and pacts among them."""
    battle: Battle | None = None
    hands: dict[str, Hand] = {}
    worked: list[str] = []
    deals: dict[str, Deal] = {}
    requests: dict[str, Request] = {}
    treasury: dict[str, int] = {}
    signatures: dict[str, Spend] = {}

    @property
    def statutes(self) -> list[Law]:
        return [law for law in self.laws if not law.is_pact]

    @property
    def is_open_for_business(self) -> bool:
        """When deals are made (R6)."""
        return self.phase in (Phase.ACTIONS, Phase.DEALS) and not (self.battle or self.rising)

    @property
    def titles(self) -> dict[str, str]:
        return {law.id: law.title for law in (*self.ended, *self.laws, *self.bills)}

    def hand(self, seat: str) -> Hand:
        """An empty one, if the viewer may not know it."""
        return self.hands.get(seat) or Hand()

    def tiles(self, seat: str | None, district: District | None = None) -> list[str]:
        own = [tile for tile, land in self.land.items() if land.owner == seat]
        return [tile for tile in own if self.land[tile].district is district] if district else own

    def borderland(self, seat: str) -> list[str]:
        own = [land for land in self.land.values() if land.owner == seat]
        return [
            tile for tile, land in self.land.items() if land.owner != seat and any(map(land.touches, own))
        ]

    def is_ruler(self, seat: str) -> bool:
        for land in self.land.values():
            if land.district is CAPITAL and land.owner == seat:
                return True
        return False

    def living(self) -> list[str]:
        return [seat for seat, standing in self.people.items() if standing.alive]

    def rulers(self) -> list[str]:
        owners = {land.owner for land in self.land.values() if land.district is CAPITAL}
        return [seat for seat in self.people if seat in owners]

    def starting_at(self, seat: str | None = None) -> list[str]:
        """All the seats, from this one or else from the button."""
        order = list(self.people)
        first = order.index(seat) if seat else (self.round - 1) % len(order)
        return order[first:] + order[:first]

    def hand_over(self, tile: str, to: str | None, scene: Scene) -> None:
        land = self.land[tile]
        scene.tell(Took(to, Thing(tile)) if to else Lost(str(land.owner), Thing(tile)))
        land.owner = to

    def grant(self, seat: str, goods: dict[str, int], scene: Scene) -> None:
        self.hands[seat].add(goods)
        scene.tell(Changed(seat, Bundle(goods), gained=True), seat)

    def show_books(self, seat: str, readers: Sequence[str], scene: Scene) -> None:
        books = self.hands[seat].books()
        for reader in readers:
            self.hands[reader].glimpses[seat] = books
        scene.tell(Revealed(seat, Bundle(books)), *readers)

    def end_turn(self) -> None:
        assert self.turn
        self.people[self.turn].turns += 1
        self.turn = self.starting_at(self.turn)[1]

    def of_stuff(self, stuff: Stuff) -> list[str]:
        return [ware for ware, its in self.wares.items() if its == stuff]

    def army(self, seat: str) -> int:
        return sum(map(self.hand(seat).count, self.of_stuff(Stuff.UNIT)))

    def fresh_units(self, seat: str) -> dict[str, int]:
        hand = self.hand(seat)
        return {unit: count for unit in self.of_stuff(Stuff.UNIT) if (count := hand.fresh(unit))}

    def clauses(self, kind: type[C]) -> list[tuple[Law, C]]:
        """Those in force, newest first, since a later law beats an earlier one (R17)."""
        found: list[tuple[Law, C]] = []
        for law in self.laws:
            for clause in law.clauses:
                if isinstance(clause, kind):
                    found.append((law, clause))
        return found[::-1]

    def repealable(self) -> list[str]:
        return [law.id for law in (*self.statutes, *self.bills)]

    def law(self, law_id: str) -> Law | None:
        """In force or pending."""
        return next((law for law in (*self.laws, *self.bills) if law.id == law_id), None)

    def check_id(self, chosen: str | None, is_taken: bool) -> None:
        """With one that looks like `new_id`'s, a seat could probe for others' secrets."""
        if is_taken or (chosen and chosen.startswith(tuple(f"{seat}." for seat in self.people))):
            raise Refused(N_("That id is taken, or is of the kind that the table makes."))

    def new_id(self, seat: str, purpose: str) -> str:
        """Each audience has its own count, so that a gap betrays no secret."""
        return f"{seat}.{purpose}.{self.hands[seat].tally('ids', purpose)}"

"""Where the game stands. A viewer is given a `World` too, with only what they may know in it."""

from collections.abc import Iterator

from msgspec import field

from stateroom.engine import N_, Data, Term, _
from stateroom.engine.petitions import Plea
from stateroom.games.peaceman import printed
from stateroom.games.peaceman.actions import Terms
from stateroom.games.peaceman.chartering.charter import Aim, Constitution, Wish
from stateroom.games.peaceman.geography import Atlas, Place
from stateroom.games.peaceman.printed import WORTH, Asset, Branch, Mobility, Quality, Stat, Trait, Weapon

LONG_GOAL_TIMES = 3


class Leader(Data):
    name: str
    trait: Trait
    born: int
    """In the table's months."""

    def age(self, month: int) -> int:
        return (month - self.born) // 12


class Nation(Data):
    """What everyone knows of it."""

    constitution: Constitution
    stats: dict[str, int]
    home: Place
    leader: Leader
    since: int
    bonus: Stat | None
    """The stat that the leader's trait has raised."""
    story: str | None = None
    """A file. A nation in the short form has none, and so no trade, goals or succession."""
    heirs: list[Leader] = []
    names_used: int = 0
    outposts: dict[str, Place] = {}
    damage: int = 0
    points: int = 0
    blockaded: bool = False

    @property
    def introduction(self) -> str:
        government, leader = self.constitution.government.label, self.leader.name or _("an unnamed leader")
        return _("{government}, led by {leader}").format(government=government, leader=leader)

    def shift(self, stat: str, amount: int) -> int:
        """Returns how far it could move."""
        old = self.stats[stat]
        self.stats[stat] = max(1, min(printed.HIGHEST, old + amount))
        return self.stats[stat] - old


class Goal(Wish):
    times: int = 0
    claimed: bool = False
    met: bool = False

    @property
    def needed(self) -> int:
        return LONG_GOAL_TIMES if self.is_long else 1

    @property
    def is_reached(self) -> bool:
        return self.times >= self.needed


class Books(Data):
    """What only its seat and the moderator know of a nation."""

    money: int = 0
    capacity: int = 0
    invested: dict[str, int] = {}
    forgone: list[str] = []
    goals: dict[str, Goal] = {}
    has_struck: bool = False
    attacked: list[str] = []
    """The forces that it has attacked this month."""
    last_heard: int = 0
    """The month in which it last did anything."""
    serial: int = 0

    def new_id(self) -> str:
        self.serial += 1
        return str(self.serial)

    def achieve(self, aim: Aim) -> None:
        for goal in self.goals.values():
            goal.times += goal.aim is aim and not goal.met


class Force(Data):
    """Everyone knows the first four fields."""

    owner: str
    name: str
    branch: Branch
    place: Place
    mobility: Mobility | None = None
    support: printed.Support | None = None
    quality: Quality = Quality.REGULAR
    prepared: bool = False
    stealth: bool = False
    works: printed.Works | None = None
    fit: dict[Asset, int] = {}
    wounded: dict[Asset, int] = {}
    fifths: int = 0
    """Of a large ship."""
    destination: Place | None = None
    withdraw_at: int = 50
    has_attacked: bool = False
    gassed: int = 0
    """For so many more rounds."""
    infected: bool = False
    quarantined: int = 0
    """Its infection lasts so many more rounds."""
    ring: printed.Ring | None = None

    @property
    def strength(self) -> int:
        return size_of(self.fit)

    @property
    def size(self) -> int:
        """As the cap counts it."""
        return size_of(self.fit) + size_of(self.wounded) + self.fifths * printed.BLOCK

    @property
    def is_contagious(self) -> bool:
        return self.infected and not self.quarantined

    def add(self, counts: dict[Asset, int], sign: int = 1) -> None:
        self.fit = added(self.fit, counts, sign)


def size_of(counts: dict[Asset, int]) -> int:
    return sum(WORTH[asset] * count for asset, count in counts.items())


def added(counts: dict[Asset, int], more: dict[Asset, int], sign: int = 1) -> dict[Asset, int]:
    return {asset: total for asset in WORTH if (total := counts.get(asset, 0) + sign * more.get(asset, 0))}


class Clash(Data):
    """A battle that goes on."""

    forces: list[str]
    rounds: int = 0
    winner: str | None = None
    streak: int = 0


class Order(Data):
    """A force's attack on another or, with a stat, a nation's strike on another. Its id is the attacker's."""

    seat: str
    enemy: str
    target: str
    plan: str
    weapon: Weapon | None = None
    stat: Stat | None = None


class Deal(Data):
    seller: str
    buyer: str
    price: int
    awaits: str | None
    """Nobody, once it is a standing agreement."""
    good: str = ""
    force: str | None = None
    arms: dict[Asset, int] = {}


class Request(Plea):
    terms: Terms | None = None


class Application(Data):
    charter: str
    """A file."""
    under: Leader | None
    """Who led the nation then, if it is an amendment."""
    drafts: int
    sent_back: bool = False
    note: str = ""


class Fate(Term):
    BIRTH = "birth", N_("An heir is born")
    DEATH = "death", N_("The leader dies")


class Fortune(Data):
    calamity: printed.Calamity | None = None
    fate: Fate | None = None


class World(Data):
    map: Atlas = field(default_factory=Atlas)
    nations: dict[str, Nation] = {}
    forces: dict[str, Force] = {}
    formed: int = 0
    clashes: list[Clash] = []
    scores: tuple[int, int] | None = None
    ready: list[str] = []
    # The rest is secret.
    books: dict[str, Books] = {}
    applications: dict[str, Application] = {}
    deals: dict[str, Deal] = {}
    orders: dict[str, Order] = {}
    requests: dict[str, Request] = {}
    fortunes: dict[str, Fortune] | None = None
    """None until the month's have been rolled."""

    def forces_of(self, seat: str | None) -> dict[str, Force]:
        return {name: force for name, force in self.forces.items() if force.owner == seat}

    def is_engaged(self, force: str) -> bool:
        return any(force in clash.forces for clash in self.clashes)

    def disengage(self, force: str) -> None:
        self.clashes = [clash for clash in self.clashes if force not in clash.forces]

    def can_fight(self, *forces: str) -> bool:
        return all(self.forces[name].strength for name in forces)

    def clash_of(self, *forces: str) -> Clash | None:
        return next((clash for clash in self.clashes if {*clash.forces} == {*forces}), None)

    def order_of(self, attacker: str, target: str) -> Order | None:
        order = self.orders.get(attacker)
        return order if order and order.target == target else None

    def goals_to_judge(self) -> Iterator[tuple[str, str, Goal]]:
        """With their seats and ids. One that the table has counted needs no claim."""
        for seat, books in self.books.items():
            for name, goal in books.goals.items():
                if goal.claimed or (goal.times and goal.is_reached):
                    yield seat, name, goal

    def applicants(self) -> list[str]:
        """The seats whose charters wait for the moderator."""
        return [seat for seat, application in self.applications.items() if not application.sent_back]

    def agreements(self) -> Iterator[Deal]:
        return (deal for deal in self.deals.values() if not deal.awaits)

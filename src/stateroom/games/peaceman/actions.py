"""What nations and the moderator do."""

from typing import Annotated

from msgspec import Meta, field

from stateroom.engine import N_, Action, Data, ModeratorAction, Prose, SeatId, Term
from stateroom.engine.limits import Number
from stateroom.games.peaceman import printed
from stateroom.games.peaceman.chartering.charter import Aim, Card, Charter, Orbat
from stateroom.games.peaceman.geography import Atlas, Place
from stateroom.games.peaceman.limits import Count, Goods, Line, Sentence
from stateroom.games.peaceman.printed import Asset, Government, Mobility, Side, Stat, Trait, Weapon, Works

# Founding


class FoundNation(Action):
    """The short form, which needs no acceptance."""

    card: Card
    government: Government
    economy: printed.Economy
    trait: Trait
    like: Government | None = None
    orbat: Orbat = []


class SubmitCharter(Action):
    """With none, the table suggests one. A nation that exists asks to change its own."""

    label = N_("Send it to the moderator")
    charter: Charter | None = None


class JudgeCharter(ModeratorAction):
    label = N_("Read the charter")
    nation: SeatId
    accept: bool
    note: Prose = ""
    charter: str | None = None
    """Its file, so that she accepts no other than she has read."""


class SetMap(ModeratorAction):
    label = N_("Save the map")
    map: Atlas


# The economy


class Build(Action):
    label = N_("Build")
    force: str
    kind: Asset
    points: Number


class Invest(Action):
    label = N_("Invest")
    stat: Stat
    points: Number


class Repair(Action):
    label = N_("Repair")
    nation: SeatId
    points: Number = 0
    money: Number = 0


class SendMoney(Action):
    label = N_("Send")
    to: SeatId
    amount: Number


class OfferTrade(Action):
    label = N_("Offer the agreement")
    with_: SeatId = field(name="with")
    good: Line
    price: Count


class OfferArms(Action):
    label = N_("Offer them for sale")
    force: str
    to: SeatId
    kind: Asset
    count: Number
    price: Count


class AcceptDeal(Action):
    label = N_("Accept")
    deal: str


class EndDeal(Action):
    """Declines an offer, takes one back, or cancels an agreement."""

    label = N_("Cancel")
    deal: str


class Forgo(Action):
    """These imports are no longer bought from the market."""

    label = N_("Save")
    goods: Goods = []


# Forces


class FormForce(Action):
    label = N_("Form the force")
    branch: printed.Branch
    name: Line = ""
    mobility: Mobility | None = None
    support: printed.Support | None = None
    outpost: Line | None = None


class SplitForce(Action):
    label = N_("Split")
    force: str
    counts: dict[Asset, Count] = {}
    name: Line = ""


class MergeForces(Action):
    label = N_("Merge")
    force: str
    into: str


class Disband(Action):
    label = N_("Disband")
    force: str


class GiveOrders(Action):
    """They stand until others replace them."""

    label = N_("Give these orders")
    force: str
    name: Line = ""
    to: Place | None = None
    withdraw_at: Annotated[int, Meta(ge=1, le=100)] = 50
    dig_in: bool = False


class FoundOutpost(Action):
    label = N_("Found an outpost here")
    force: str


class Refit(ModeratorAction):
    label = N_("Refit")
    force: str
    quality: printed.Quality
    mobility: Mobility | None = None
    works: Works | None = None
    prepared: bool = False
    stealth: bool = False


# War


class OrderAttack(Action):
    label = N_("Order the attack")
    force: str
    target: str
    weapon: Weapon | None = None
    plan: Prose = ""


class OrderStrike(Action):
    label = N_("Order the strike")
    nation: SeatId
    stat: Stat
    plan: Prose = ""


class CancelOrder(Action):
    label = N_("Cancel")
    order: str
    reason: Prose = ""


class OwnTerm(Data):
    side: Side
    points: Annotated[int, Meta(ge=-100, le=100)] = 0
    reason: Sentence = ""


class Battle(ModeratorAction):
    label = N_("Fight")
    attacker: str
    defender: str
    works: Works | None = None
    surprise: Side | None = None
    pinned: Side | None = None
    attacker_weapon: Weapon | None = None
    defender_weapon: Weapon | None = None
    terms: Annotated[list[OwnTerm], Meta(max_length=10)] = []
    whole: bool = False
    """Round follows round, until a force is spent or has had the losses at which it withdraws."""

    @property
    def sides(self) -> tuple[str, str]:
        return self.attacker, self.defender


class Withdraw(Action):
    label = N_("Withdraw")
    force: str


class Quarantine(Action):
    label = N_("Quarantine")
    force: str


class StrategicAttack(ModeratorAction):
    label = N_("Strike")
    attacker: SeatId
    defender: SeatId
    stat: Stat


# Chance, leaders and goals


class Disaster(ModeratorAction):
    label = N_("Roll the disaster")
    nation: SeatId
    kind: printed.Calamity


class RollFortunes(ModeratorAction):
    label = N_("Roll this month’s fortunes")


class JudgeFortune(ModeratorAction):
    label = N_("Fortunes to keep or drop")
    nation: SeatId
    keep: bool


class NameHeir(Action):
    label = N_("Name the heir")
    trait: Trait
    name: Line = ""


class SetGoal(Action):
    label = N_("Set the goal")
    text: Sentence = ""
    aim: Aim | None = None
    is_long: bool = False


class ClaimGoal(Action):
    label = N_("Claim")
    goal: str


class DropGoal(Action):
    label = N_("Drop")
    goal: str


class JudgeGoal(ModeratorAction):
    label = N_("Goals that are claimed")
    nation: SeatId
    goal: str
    met: bool


class EndMonth(ModeratorAction):
    label = N_("End the month")


# Petitions


class Deed(Term):
    """What terms can do to a nation."""

    STAT = "stat", N_("A stat")
    MONEY = "money", N_("Money")
    DAMAGE = "damage", N_("Damage")
    POINTS = "points", N_("Points")
    SPY = "spy", N_("Its books and forces are spied out")
    DEPOSE = "depose", N_("Its leader is overthrown")
    BLOCKADE = "blockade", N_("The market is closed to it")
    REOPEN = "reopen", N_("The market is open to it again")
    ANNEX = "annex", N_("It is annexed")


class Effect(Data):
    """Only the first four deeds take an `amount`, and only the first a `stat`."""

    nation: SeatId
    deed: Deed = Deed.STAT
    stat: Stat = Stat.INDUSTRY
    amount: Annotated[int, Meta(ge=-100_000, le=100_000)] = 0
    on_failure: bool = False


class Terms(Data):
    money: Count = 0
    capacity: Count = 0
    needed: Annotated[int, Meta(ge=1, le=6)] = 1
    """The lowest face that succeeds."""
    effects: Annotated[list[Effect], Meta(max_length=20)] = []
    note: Prose = ""


class Petition(Action):
    label = N_("Send the petition")
    text: Prose = ""


class NameTerms(ModeratorAction):
    """Without a petition they are a decree, in favour of that nation, and take effect at once."""

    label = N_("Offer these terms")
    terms: Terms = field(default_factory=Terms)
    petition: str | None = None
    nation: SeatId | None = None


class AcceptTerms(Action):
    label = N_("Accept")
    petition: str

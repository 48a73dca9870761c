"""What happens, and how it is told. Work, deals, goals and petitions are told only to those concerned."""

from msgspec import Struct

from stateroom.engine import N_, Aside, Event, SeatId, Term, Text, _
from stateroom.games.revolution.law.clauses import Condition
from stateroom.games.revolution.printed import District, Phase, Role, title_of


class Bundle(Struct):
    goods: dict[str, int] = {}
    tiles: list[str] = []

    @property
    def label(self) -> str:
        goods = [f"{count} {_(title_of(good)).lower()}" for good, count in self.goods.items() if count]
        return ", ".join([*goods, *(_(title_of(tile)) for tile in self.tiles)]) or _("nothing")


class Thing(Struct, array_like=True):
    """A tile, an office or an invention."""

    id: str

    @property
    def label(self) -> str:
        return _(title_of(self.id))


class BySeat(Event):
    seat: SeatId


class AtTile(BySeat):
    tile: Thing


class UnderLaw(BySeat):
    law: Text
    """Its title."""


class PhaseOpened(Event):
    round: int
    phase: Phase

    def wording(self) -> str:
        return {
            Phase.PLACEMENT: N_("Land is to be settled."),
            Phase.LAWMAKING: N_("Round {round}. The government may announce laws."),
            Phase.ACTIONS: N_("Each in turn may work, fight or petition."),
            Phase.DEALS: N_("Everyone has passed. This is the last call for deals."),
            Phase.MAINTENANCE: N_("Upkeep falls due: the land must be fed."),
            Phase.GOALS: N_("Goals are scored, and new ones set."),
        }[self.phase]


class BoardShuffled(Event):
    text = N_("The board is shuffled.")
    minor = True


class RoleDrawn(BySeat):
    text = N_("{seat} draws a role: {role}.")
    minor = True
    role: Role


class Took(AtTile):
    text = N_("{seat} takes {tile}.")


class Lost(AtTile):
    text = N_("{seat} loses {tile}, which is now neutral.")


class Died(BySeat):
    text = N_("{seat} has no land left, and loses everything but their points.")
    momentous = True


class Homeless(BySeat):
    text = N_("There is no land for {seat}, who must wait another round.")


class Busy(BySeat):
    """All that others learn of work, an exchange, a petition or a crime."""

    text = N_("{seat} sees to private business.")
    minor = True


class Passed(BySeat):
    text = N_("{seat} passes.")
    minor = True


class Worked(AtTile):
    text = N_("{seat} works {tile} for {what}.")
    what: Thing


class Exchanged(BySeat):
    text = N_("{seat} exchanges {give} for {get}.")
    give: Bundle
    get: Bundle


class Changed(BySeat):
    goods: Bundle
    gained: bool

    def wording(self) -> str:
        return N_("{seat} gains {goods}.") if self.gained else N_("{seat} loses {goods}.")


class Attempted(BySeat):
    what: Thing
    succeeded: bool

    def wording(self) -> str:
        return N_("{what}: {seat} succeeds.") if self.succeeded else N_("{what}: {seat} fails.")


class Built(AtTile):
    text = N_("{seat} builds on {tile}: {what}.")
    what: Thing


class Damaged(Event):
    tile: Thing
    razed: bool

    def wording(self) -> str:
        if self.razed:
            return N_("The buildings on {tile} are destroyed.")
        return N_("Work at {tile} is stopped for this round.")


class Converted(Event):
    text = N_("{tile} is now of another kind: {district}.")
    tile: Thing
    district: District


class Decreed(Event):
    text = N_("News: {what}")
    momentous = True
    what: Text


class Revealed(BySeat):
    text = N_("{seat} holds {goods}.")
    goods: Bundle


class Taxed(UnderLaw):
    text = N_("Under “{law}”, {seat} pays {goods} to {to}.")
    goods: Bundle
    to: SeatId | None

    def wording(self) -> str:
        return self.text if self.to else N_("Under “{law}”, {seat} pays {goods} to the treasury.")


class Plotted(UnderLaw):
    plan: Aside
    exposed: bool

    def wording(self) -> str:
        if self.exposed:
            return N_("{seat} gets round “{law}”{plan}, but is seen.")
        return N_("{seat} gets round “{law}”{plan} unseen.")


class Exposed(UnderLaw):
    text = N_("{seat} is caught breaking “{law}”!")
    momentous = True


class Bargained(BySeat):
    to: SeatId
    give: Bundle
    get: Bundle
    struck: bool | None
    """None while it is only an offer."""

    def wording(self) -> str:
        if self.struck is None:
            return N_("{seat} offers {to} {give} for {get}.")
        if self.struck:
            return N_("{seat} gives {to} {give} for {get}.")
        return N_("The deal between {seat} and {to} is off.")


class Attacked(AtTile):
    text = N_("{seat} marches on {tile}.")


class PassageAnswered(BySeat):
    approve: bool

    def wording(self) -> str:
        if self.approve:
            return N_("{seat} lets the army pass.")
        return N_("{seat} bars the way, and the attack is off.")


class Committed(BySeat):
    text = N_("{seat} fields {units}.")
    units: Bundle


class Clashed(BySeat):
    attack: int
    defence: int

    def wording(self) -> str:
        if self.attack > self.defence:
            return N_("{seat} attacks with {attack} against {defence}, and a defender falls.")
        return N_("{seat} attacks with {attack} against {defence}, and loses a unit.")


class Held(AtTile):
    text = N_("{tile} holds out against {seat}.")


class Surrendered(BySeat):
    text = N_("{seat} surrenders.")


class CalledOff(Event):
    rising: bool

    def wording(self) -> str:
        return N_("The uprising is called off.") if self.rising else N_("The attack is called off.")


class UprisingCalled(BySeat):
    text = N_("{seat} calls for an uprising!")


class Joined(BySeat):
    approve: bool

    def wording(self) -> str:
        return N_("{seat} joins the uprising.") if self.approve else N_("{seat} stays at home.")


class OddsSet(Event):
    text = N_(
        "A tile rises on {support} or more, and is lost on {lose} or less. The uprising needs {needed}."
    )
    support: int
    lose: int
    needed: int


class Rose(Event):
    momentous = True
    beats = 2
    supporters: int
    needed: int

    def wording(self) -> str:
        if self.supporters >= self.needed:
            return N_(
                "The government falls, and all its laws with it! Support: {supporters}, of {needed} needed."
            )
        return N_("The uprising is crushed. Support: {supporters}, of {needed} needed.")


class Chosen(BySeat):
    text = N_("The lot falls on {seat}.")


class Announced(UnderLaw):
    text = N_("{seat} announces a law: “{law}”.")


class Opposed(UnderLaw):
    text = N_("{seat} votes against “{law}”.")


class Fate(Term):
    """What becomes of a law."""

    ENACTED = "enacted", N_("“{law}” comes into force.")
    SEALED = "sealed", N_("“{law}” binds from now on.")
    VETOED = "vetoed", N_("“{law}” is vetoed.")
    WITHDRAWN = "withdrawn", N_("“{law}” is withdrawn.")
    AMENDED = "amended", N_("The moderator gives “{law}” its clauses.")
    REPEALED = "repealed", N_("“{law}” is repealed.")
    EXPIRED = "expired", N_("“{law}” has run its time.")
    REVOKED = "revoked", N_("“{law}” falls with the government.")
    NO_SEIZURE = "no_seizure", N_("The seizure under “{law}” cannot be made.")


class LawChanged(Event):
    law: Text
    fate: Fate

    def wording(self) -> str:
        return self.fate.text


class Permitted(UnderLaw):
    uses: int | None

    def wording(self) -> str:
        if self.uses is None:
            return N_("{seat} has a licence under “{law}”.")
        if self.uses:
            return N_("{seat} has leave under “{law}”. Uses: {uses}.")
        return N_("{seat} loses any licence under “{law}”.")


class Elected(BySeat):
    office: Thing
    by_lot: bool = False

    def wording(self) -> str:
        return N_("{office}: the lot falls on {seat}.") if self.by_lot else N_("{seat} is elected: {office}.")


class Enrolled(BySeat):
    society: Thing
    member: bool

    def wording(self) -> str:
        return N_("{society}: {seat} joins.") if self.member else N_("{society}: {seat} leaves.")


class Inspected(BySeat):
    text = N_("{seat} inspects the hand of {other}.")
    other: SeatId


class Paid(BySeat):
    text = N_("The treasury pays {seat} {goods}.")
    goods: Bundle


class Starving(BySeat):
    text = N_("{seat} is short of food. Tiles to give up: {tiles}.")
    tiles: int


class Fed(BySeat):
    text = N_("{seat} pays {food} food in upkeep.")
    food: int


class Spoiled(BySeat):
    text = N_("{food} food of {seat} spoils.")
    food: int


class GoalStep(Term):
    SET = "set", N_("{seat} sets a goal{goal}.")
    PRICED = "priced", N_("The goal{goal} is worth {points} to {seat}.")
    DROPPED = "dropped", N_("The goal{goal} of {seat} is dropped.")
    CLAIMED = "claimed", N_("{seat} claims the goal{goal}.")
    UNMET = "unmet", N_("{seat} has not yet met the goal{goal}.")
    MET = "met", N_("{seat} has met the goal{goal}.")


class GoalChanged(BySeat):
    goal: Aside
    points: int | None
    step: GoalStep
    conditions: list[Condition] = []

    def wording(self) -> str:
        return self.step.text


class Scored(BySeat):
    text = N_("{seat} scores {points}.")
    points: int


class Precedent(Event):
    text = N_("A new possibility is open to all: {what}.")
    what: Thing

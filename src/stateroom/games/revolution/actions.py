"""What the seats and the moderator do. Where an `id` is left out, the table makes one."""

from typing import Annotated

from msgspec import Meta, field

from stateroom.engine import N_, Action, Data, ModeratorAction, Prose, SeatId, Term
from stateroom.games.revolution.events import Bundle
from stateroom.games.revolution.inventions import Terms
from stateroom.games.revolution.law.clauses import Clauses, Conditions, Positive
from stateroom.games.revolution.printed import Coordinate, Count, Goods, Title, Word

Words = Annotated[list[Word], Meta(max_length=500)]


class Side(Data):
    goods: Goods = {}
    tiles: Words = []

    @property
    def bundle(self) -> Bundle:
        return Bundle(self.goods, self.tiles)


class Keep(Term):
    NO = "no", N_("Just this once")
    SEAT = "seat", N_("They may do it again")
    ALL = "all", N_("Anyone may do it from now on")


# The board


class ShuffleBoard(ModeratorAction):
    label = N_("Shuffle the board")


class LayTile(ModeratorAction):
    """It changes places with any tile that is there."""

    label = N_("Move a tile")
    tile: Word
    q: Coordinate
    r: Coordinate


class Place(Action):
    label = N_("Settle here")
    tile: Word


class Cede(Action):
    label = N_("Hand this over")
    tile: Word


class GiveUp(Action):
    label = N_("Give this up")
    tile: Word


# Work


class Produce(Action):
    label = N_("Work a tile")
    tile: Word
    recipe: Word
    target: Word | None = None


class Exchange(Action):
    label = N_("Exchange")
    tile: Word
    give: Goods
    get: Goods


class Crime(Action):
    """The seat's next private deed of this round that the law would hinder or tax escapes it."""

    label = N_("Break a law in secret")
    tile: Word
    law: Word
    text: Prose = ""


class Pass(Action):
    label = N_("Pass")


class Queue(Action):
    """The seat's turns of this round: a recipe for each of these tiles, and then `pass`."""

    label = N_("Work these, then pass")
    work: Annotated[dict[Word, Word], Meta(max_length=500)] = {}
    rest: bool = False
    """It is also ready for the rest of the round."""


class Unqueue(Action):
    label = N_("Take my turns myself")


# Deals


class OfferDeal(Action):
    label = N_("Offer the deal")
    to: SeatId
    give: Side = field(default_factory=Side)
    get: Side = field(default_factory=Side)
    id: Word | None = None


class AcceptDeal(Action):
    label = N_("Accept")
    deal: str


class DeclineDeal(Action):
    """By either side."""

    label = N_("Decline")
    deal: str


# Combat


class Attack(Action):
    label = N_("Attack")
    tile: Word
    units: Goods
    via: Words = []


class AllowPassage(Action):
    label = N_("Answer the request for passage")
    approve: bool


class Defend(Action):
    label = N_("Defend")
    units: Goods = {}


class Surrender(Action):
    label = N_("Surrender")


class Fight(Action):
    label = N_("Fight")


class Retreat(Action):
    label = N_("Retreat")


# Uprisings


class Uprising(Action):
    label = N_("Call an uprising")
    with_: Words = field(default=[], name="with")


class Join(Action):
    label = N_("Answer the call to rise")
    approve: bool


class SetOdds(ModeratorAction):
    label = N_("Set the odds")
    support: Annotated[int, Meta(ge=1, le=6)]
    lose: Annotated[int, Meta(ge=0, le=6)]
    needed: Count


class GoAhead(Action):
    label = N_("Decide whether to rise")
    approve: bool


# Laws


class AnnounceLaw(Action):
    label = N_("Announce the law")
    title: Title
    clauses: Clauses = []
    text: Prose = ""
    rounds: Positive | None = None
    id: Word | None = None


class Veto(Action):
    """Once laws need only a majority, it is a vote against."""

    label = N_("Veto")
    law: str


class WithdrawLaw(Action):
    """Its author's, while it may still be vetoed. The moderator's, at any time."""

    label = N_("Withdraw")
    law: str


class GiveClauses(ModeratorAction):
    label = N_("Give it these clauses")
    law: str
    clauses: Clauses = []


class Permit(Action):
    """Lets a seat past a law so many times, or for good. Under a law of plain text, past a rule too."""

    label = N_("Permit")
    law: str
    seat: SeatId
    uses: Count | None = None


class Elect(Action):
    label = N_("Elect")
    office: Word
    seat: SeatId


class Enrol(Action):
    label = N_("Join or leave a society")
    society: Word
    member: bool = True


class Inspect(Action):
    label = N_("Inspect a hand")
    seat: SeatId


class Spend(Action):
    """Signs a payment from the treasury. With no goods, it takes a signature back."""

    label = N_("Sign the payment")
    to: SeatId
    goods: Goods = {}


# Goals


class SetGoal(Action):
    """With the id of one of the seat's own, it changes that goal."""

    label = N_("Set the goal")
    text: Prose = ""
    conditions: Conditions = []
    card: Word | None = None
    id: Word | None = None


class PriceGoal(ModeratorAction):
    label = N_("Price")
    goal: str
    points: Count


class PriceGoals(ModeratorAction):
    label = N_("Accept all the suggested prices")


class ClaimGoal(Action):
    label = N_("Claim")
    goal: str


class JudgeGoal(ModeratorAction):
    label = N_("Judge a claim")
    goal: str
    met: bool


# Petitions


class Petition(Action):
    label = N_("Send the petition")
    text: Prose = ""
    item: Word | None = None
    """An entry of the catalogue."""
    with_: Words = field(default=[], name="with")


class NameTerms(ModeratorAction):
    """For a petition or, with none, for seats that asked aloud. With no terms, they are the catalogue's."""

    label = N_("Offer these terms")
    terms: Terms | None = None
    petition: str | None = None
    seats: Words = []
    keep: Keep = Keep.NO


class Decree(ModeratorAction):
    """The terms' effects and clauses, which nobody has asked for and nobody can decline."""

    label = N_("Make it happen")
    terms: Terms
    target: Word | None = None


class AcceptTerms(Action):
    """Also an owner's leave to build on their tile."""

    label = N_("Accept")
    petition: str
    target: Word | None = None

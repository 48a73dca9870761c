"""The language of laws and goals. It is data: `statutes`, `levies` and `figures` give it effect."""

from typing import Annotated

from msgspec import Meta, structs

from stateroom.engine import N_, Data, Term, snake_case
from stateroom.games.revolution.printed import Count, Word

EVERYONE, CITIZENS, REVOLUTIONARIES = GROUPS = "everyone", "citizens", "revolutionaries"
GOVERNMENT, HUNGRY, NEUTRAL = "government", "hungry", "neutral"
SELF, TARGET = "self", "target"
"""In terms and examples: whoever does it, and the tile that they choose, or its owner."""

Who = Word
"""One of the `GROUPS`, a seat, the holder of an office, or the members of a society."""
Positive = Annotated[int, Meta(ge=1, le=1_000_000)]


class Act(Term):
    """What a law can forbid or allow."""

    PRODUCE = "produce", N_("produce")
    EXCHANGE = "exchange", N_("exchange at a market")
    ATTACK = "attack", N_("attack")
    DEAL = "deal", N_("make deals")
    OFFER_DEAL = "offer_deal", N_("offer deals")
    ACCEPT_DEAL = "accept_deal", N_("accept deals")
    ANNOUNCE_LAW = "announce_law", N_("announce laws")
    VETO = "veto", N_("vote on laws")
    MARCH = "march", N_("march through land without leave")
    REACH = "reach", N_("attack from any distance")
    INSPECT = "inspect", N_("inspect one hand a round")
    READ_BOOKS = "read_books", N_("see what others hold")
    SET_GOAL = "set_goal", N_("set goals")
    CLAIM_GOAL = "claim_goal", N_("claim goals")


class Occasion(Term):
    PRODUCE = "produce", N_("out of each yield")
    EXCHANGE = "exchange", N_("for each exchange")
    DEAL = "deal", N_("for each deal")
    ATTACK = "attack", N_("for each attack")
    CRIME = "crime", N_("for each exposed crime")
    ROUND = "round", N_("as each round opens")
    UPKEEP = "upkeep", N_("before upkeep, out of any surplus")
    LOSS = "loss", N_("to make up for each tile lost to war or famine")
    ONCE = "once", N_("when this begins")
    END = "end", N_("when this ends")


class Figure(Term):
    """What can be counted of a seat. A `what` narrows it to a district, tile, good, seat or the like."""

    TILES = "tiles", N_("tiles")
    SHARE = "share", N_("tiles, in per cent,")
    CONNECTED = "connected", N_("connected tiles")
    GOODS = "goods", N_("goods")
    UNITS = "units", N_("units")
    LARGEST_ARMY = "largest_army", N_("armies larger than all others")
    POINTS = "points", N_("points")
    ACTIONS = "actions", N_("actions in a round")
    PRICE = "price", N_("items in return for each good sold")
    # The rest are tallies of deeds. A goal counts only those since it was set.
    ROUNDS_IN_OFFICE = "rounds_in_office", N_("rounds in office")
    UPRISINGS = "uprisings", N_("uprisings joined")
    UPRISINGS_SURVIVED = "uprisings_survived", N_("uprisings survived")
    DEPOSITIONS = "depositions", N_("rulers seen deposed")
    VICTORIES = "victories", N_("battles won")
    PEACE = "peace", N_("rounds of peace between the players")
    PLENTY = "plenty", N_("upkeeps at which nobody starves")
    LAWS_PASSED = "laws_passed", N_("laws passed")
    LAWS_REPEALED = "laws_repealed", N_("laws repealed")
    BUILT = "built", N_("buildings built")
    DISCOVERIES = "discoveries", N_("technologies discovered first")
    PARTNERS = "partners", N_("trading partners")
    CRIMES = "crimes", N_("unexposed crimes")


CAPPED = (Figure.TILES, Figure.UNITS, Figure.GOODS, Figure.ACTIONS, Figure.PRICE)
SECRET_FIGURES = (Figure.CRIMES, Figure.LARGEST_ARMY)


class Condition(Data):
    figure: Figure
    amount: Count = 1
    at_most: bool = False
    what: Word | None = None

    def is_met_by(self, found: int) -> bool:
        return found <= self.amount if self.at_most else found >= self.amount


class Clause(Data, tag_field="kind", tag=snake_case):
    pass


class Binding(Clause, kw_only=True):
    """It binds `who`, or those of them who meet its condition, judged each time that it might apply."""

    who: Who
    when: Condition | None = None


class Rule(Binding, kw_only=True):
    action: Word
    what: Word | None = None
    against: Who | None = None


class Forbid(Rule, kw_only=True):
    permit: Who | None = None
    """Who may license it."""


class Allow(Rule, kw_only=True):
    pass


class Tax(Binding, kw_only=True):
    good: Word
    amount: Positive
    to: Who
    """Also the `GOVERNMENT`, or the `HUNGRY`. Several people share it."""
    occasion: Occasion = Occasion.PRODUCE
    percent: bool = False


class Cap(Binding, kw_only=True):
    figure: Figure
    most: Count
    what: Word | None = None


class Set(Binding, kw_only=True):
    value: Word
    number: Annotated[int, Meta(ge=-1000, le=1000)]


class Currency(Binding, kw_only=True):
    name: Word
    amount: Positive


class Body(Binding, kw_only=True):
    """Other clauses can name it, as they would a seat."""

    name: Word


class Office(Body, kw_only=True):
    """`who` elects its holder, or draws lots for it."""

    term: Positive
    by_lot: bool = False


class Society(Body, kw_only=True):
    """`who` may join it."""


class Treasury(Binding, kw_only=True):
    """`who` signs for it."""

    signatures: Positive


class Seize(Clause, kw_only=True):
    tile: Word
    to: Word
    good: Word
    compensation: Count


class Repeal(Clause, kw_only=True):
    law: Word


AnyClause = Forbid | Allow | Tax | Cap | Set | Seize | Treasury | Office | Society | Currency | Repeal
Clauses = Annotated[list[AnyClause], Meta(max_length=50)]
Conditions = Annotated[list[Condition], Meta(max_length=10)]


def addressed(clause: AnyClause, seat: str, other: str, tile: str, law: str = "") -> AnyClause:
    """With these in the places of `SELF` and `TARGET`."""
    targets = {"tile": tile, "what": tile, "law": law}
    blanks = [(name, given) for name, given in structs.asdict(clause).items() if given in (SELF, TARGET)]
    picks = {name: seat if given == SELF else targets.get(name, other) for name, given in blanks}
    return structs.replace(clause, **picks)

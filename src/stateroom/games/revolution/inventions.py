"""Terms: a cost, perhaps a roll, and effects. Recipes, precedents and the catalogue are all terms."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Annotated

from msgspec import Meta, structs

from stateroom.engine import N_, Data, Prose, Refused, Term, require
from stateroom.games.revolution import printed as p
from stateroom.games.revolution.law.clauses import GROUPS, SELF, TARGET, Clauses, Positive, Who
from stateroom.games.revolution.printed import POINTS, VALUES, WARES, District, Stuff, id_of


class Kind(Term):
    RECIPE = "recipe", N_("Deed")
    GOOD = "good", N_("Good")
    UNIT = "unit", N_("Unit")
    BUILDING = "building", N_("Building")
    TECHNOLOGY = "technology", N_("Technology")


class Special(Term):
    """What an effect can do, besides changing goods, points and named values."""

    BOOKS = "books", N_("A look at the hand of")
    GOALS = "goals", N_("A look at the goals of")
    TILE = "tile", N_("The chosen tile goes to")
    NEUTRAL = "neutral", N_("The chosen tile turns neutral")
    STOP = "stop", N_("The chosen tile’s work is stopped for this round")
    REFRESH = "refresh", N_("The chosen tile can be worked again")
    RAZE = "raze", N_("The chosen tile’s buildings are destroyed")


LOOKS = (Special.BOOKS, Special.GOALS)
STUFF_MADE = {Kind.GOOD: Stuff.GOOD, Kind.UNIT: Stuff.UNIT}
ON_A_TILE = {*Special, *District}.difference(LOOKS)
"""A district is what the tile becomes."""
IMPERSONAL = ON_A_TILE - {Special.TILE}
"""They have no use for a `who`."""
NOT_GOODS = {POINTS, *Special, *District, *VALUES}
RESERVED = {*NOT_GOODS, SELF, TARGET, "tiles", "alive", "ready", "role"}


class Effect(Data):
    """A change to a named value lasts: with the building or the kind of unit, or else with the seat."""

    what: str = ""
    amount: Annotated[int, Meta(ge=-1000, le=1000)] = 1
    who: Who = SELF


class Terms(Data, dict=True):
    name: Annotated[str, Meta(max_length=200)] = ""
    kind: Kind = Kind.RECIPE
    about: Prose = ""
    district: District | None = None
    """The kind of tile that is worked for it."""
    cost: p.Goods = {}
    roll: Annotated[int, Meta(ge=1, le=6)] = 1
    """The least that a die must show. At 1 there is no roll."""
    needs: p.Word | None = None
    """A technology, or a building on one's land."""
    makes: p.Count = 1
    """How many of a good or unit."""
    effects: Annotated[list[Effect], Meta(max_length=30)] = []
    clauses: Clauses = []
    """A pact, which binds as a law does, but at once."""
    rounds: Positive | None = None
    """Those that the pact lasts, counting the one in which it is made."""

    def __post_init__(self) -> None:
        # A form sends its empty rows too.
        self.cost = p.some(self.cost)
        self.needs = id_of(self.needs or "") or None
        self.effects = [effect for effect in self.effects if effect.what and effect.amount]
        for effect in self.effects:
            effect.who = SELF if effect.what in IMPERSONAL else effect.who

    @cached_property
    def id(self) -> str:
        return id_of(self.name)

    @property
    def stuff(self) -> Stuff | None:
        return STUFF_MADE.get(self.kind)

    @property
    def bonuses(self) -> dict[str, int]:
        """Those that go with a building or a kind of unit."""
        own = self.effects if self.kind in (Kind.BUILDING, Kind.UNIT) else []
        return {effect.what: effect.amount for effect in own if effect.what in VALUES and effect.who == SELF}

    @property
    def needs_owner(self) -> bool:
        if self.kind is Kind.BUILDING or any(effect.who == TARGET for effect in self.effects):
            return True
        return any(TARGET in structs.astuple(clause) for clause in self.clauses)

    @cached_property
    def needs_target(self) -> bool:
        return self.needs_owner or any(effect.what in ON_A_TILE for effect in self.effects)

    def check(self, wares: Mapping[str, Stuff], parties: Collection[str] = ()) -> None:
        """Refuses terms that could not work, given the goods and people at a table, or in a catalogue."""
        require(parties or not self.clauses, N_("Clauses belong to one table, so a catalogue holds none."))
        is_short_name = self.id[:1].isalpha() and len(self.id) <= 64
        require(is_short_name, N_("Give it a short name that starts with a letter."))
        is_taken = self.id in RESERVED or self.id == p.MILITIA or wares.get(self.id) not in (None, self.stuff)
        require(not (self.stuff and is_taken), N_("That name already means something else."))
        if self.kind is Kind.UNIT and not self.bonuses.keys() <= {"attack_bonus", "defence_bonus"}:
            raise Refused(N_("A kind of unit can change only the dice of its own battles."))
        require(self.cost.keys() <= wares.keys(), N_("Its cost names a good that nobody has invented."))
        things, people = {*wares, *NOT_GOODS}, (SELF, TARGET, *GROUPS, *parties)
        for what, _amount, who in map(structs.astuple, self.effects):
            require(what in things, N_("An effect names a good that nobody has invented."))
            require(what not in p.TABLE_WIDE, N_("That number is the same for everyone."))
            require(who in people, N_("An effect names someone who is not at the table."))
            require(what != Special.TILE or who not in GROUPS, N_("A tile can go to one seat only."))


def wares_of(entries: Iterable[Terms]) -> dict[str, Stuff]:
    return WARES | {terms.id: terms.stuff for terms in entries if terms.stuff and terms.id not in WARES}


class Catalogue(Data, dict=True):
    """Terms that are ready for a petition."""

    title: p.Title
    entries: Annotated[list[Terms], Meta(max_length=500)] = []

    def __post_init__(self) -> None:
        self.entries, seen = [terms for terms in self.entries if terms.name.strip()], set()
        for terms in self.entries:
            try:
                require(terms.id not in seen, N_("Another entry has that name."))
                terms.check(self.wares)
            except Refused as refused:
                raise ValueError(f"{terms.name}: {refused}") from None
            seen.add(terms.id)

    @cached_property
    def wares(self) -> dict[str, Stuff]:
        return wares_of(self.entries)

    @cached_property
    def by_id(self) -> dict[str, Terms]:
        return {terms.id: terms for terms in self.entries}

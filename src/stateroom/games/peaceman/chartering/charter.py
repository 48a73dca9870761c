"""What a nation is founded with: the fourteen steps and the card."""

import re
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, field

from stateroom.engine import N_, Data, NewSeatId, Prose, Term
from stateroom.engine.limits import LONGEST_NAME, Number
from stateroom.games.peaceman import printed
from stateroom.games.peaceman.geography import Place
from stateroom.games.peaceman.limits import MOST_FORCES, MOST_GOALS, Count, Goods, Line, Passage, Sentence
from stateroom.games.peaceman.printed import Asset, Branch, Economy, Government, Mobility, Quality, Trait


class Card(Data):
    population: Number
    industry: Number
    technology: Number
    resilience: Number
    ground: Number
    naval: Number
    air: Number
    deployment: Number
    offensive: Number


class Unit(Data):
    """A force, as an order of battle lists it."""

    branch: Branch
    id: NewSeatId | None = None
    name: Line = ""
    mobility: Mobility | None = None
    soldiers: Count = 0
    vehicles: Count = 0
    ships: Count = 0
    large_ships: Count = 0
    aircraft: Count = 0
    stealth: bool = False
    quality: Quality = Quality.REGULAR
    prepared: bool = False
    support: printed.Support | None = None
    works: printed.Works | None = None

    def counts(self) -> dict[Asset, int]:
        return {asset: count for asset in printed.WORTH if (count := getattr(self, asset))}


Orbat = Annotated[list[Unit], Meta(max_length=MOST_FORCES)]


class Aim(Term):
    """A goal that the table can count. A long-term one must be reached three times."""

    GROW = "grow", N_("Raise a stat")
    SETTLE = "settle", N_("Found an outpost")
    TRADE = "trade", N_("Trade under an agreement")
    WIN = "win", N_("Win a round of battle")
    HELP = "help", N_("Repair another nation’s damage")


class Wish(Data):
    text: Sentence = ""
    aim: Aim | None = None
    is_long: bool = False

    @property
    def key(self) -> tuple[str, bool]:
        return self.aim or same(self.text), self.is_long


class Constitution(Data):
    """What everyone may know of a charter, long texts aside."""

    government: Government = Government.REPUBLIC
    like: Government | None = None
    style: Line = ""
    """What it calls its government."""
    economy: Economy = Economy.SOCIAL_MARKET
    term: Annotated[int, Meta(ge=0, le=1200)] = 0
    """The months that a leader serves. With none, it is for life."""
    hereditary: bool = False
    place: Place | None = None
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")] | None = None
    exports: Goods = []
    imports: Goods = []


class Person(Data):
    name: Line = ""
    trait: Trait = Trait.FERTILE
    age: Annotated[int, Meta(ge=0, le=200)] = 45


class Story(Data):
    leader: Passage = ""
    location: Sentence = ""
    background: Passage = ""
    leader_names: Prose = ""
    city_names: Prose = ""
    """Both with commas or line breaks between them."""


class Charter(Data):
    name: Line = ""
    """With none, the seat keeps the one that it has."""
    constitution: Constitution = field(default_factory=Constitution)
    leader: Person = field(default_factory=Person)
    story: Story = field(default_factory=Story)
    goals: Annotated[list[Wish], Meta(max_length=MOST_GOALS)] = []
    orbat: Orbat = []
    card: Card = field(default_factory=lambda: Card(*[3] * 9))


def listed(names: str) -> list[str]:
    tidied = (" ".join(each.split())[:LONGEST_NAME] for each in re.split(r"[,;\n\u3001\uff0c]", names))
    return [*filter(None, tidied)]


@lru_cache(maxsize=1024)
def same(good: str) -> str:
    """However two nations write a good."""
    return " ".join(good.split()).casefold()

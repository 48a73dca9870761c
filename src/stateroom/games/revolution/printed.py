"""The rulebook's districts, goods and numbers."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, NamedTuple
from unicodedata import category

from msgspec import Meta

from stateroom.engine import N_, Term

Word = Annotated[str, Meta(min_length=1, max_length=64)]
Title = Annotated[str, Meta(pattern=r"\S", max_length=200)]
LARGEST_COUNT = 1_000_000
Count = Annotated[int, Meta(ge=0, le=LARGEST_COUNT)]
Coordinate = Annotated[int, Meta(ge=-1000, le=1000)]
Goods = Annotated[dict[Word, Count], Meta(max_length=100)]


class District(Term):
    CAPITAL = "capital", N_("Capital")
    AGRICULTURAL = "agricultural", N_("Farmland")
    MINING = "mining", N_("Mine")
    INDUSTRIAL = "industrial", N_("Industry")
    COMMERCIAL = "commercial", N_("Market")
    RED_LIGHT = "red_light", N_("Red-light district")


class Role(Term):
    """In the order in which they place (R1)."""

    REVOLUTIONARY = "revolutionary", N_("Revolutionary")
    FARMER = "farmer", N_("Farmer")
    CITIZEN = "citizen", N_("Citizen")


class Phase(Term):
    PLACEMENT = "placement", N_("Placement")
    LAWMAKING = "lawmaking", N_("Lawmaking")
    ACTIONS = "actions", N_("Actions")
    DEALS = "deals", N_("Last deals")
    MAINTENANCE = "maintenance", N_("Upkeep")
    GOALS = "goals", N_("Goals")


class Stuff(Term):
    GOOD = "good", N_("Good")
    UNIT = "unit", N_("Unit")
    NOTE = "note", N_("Paper money")


FOOD, STEEL, SWORDSMEN, MILITIA, POINTS = "food", "steel", "swordsmen", "militia", "points"
ORES = (STEEL, "coal", "wood", "stone")
WARES = dict.fromkeys((FOOD, *ORES), Stuff.GOOD) | dict.fromkeys((MILITIA, SWORDSMEN), Stuff.UNIT)
"""Units are in the order in which they die (R10)."""
RECIPES = {
    District.AGRICULTURAL: (FOOD,),
    District.MINING: ORES,
    District.INDUSTRIAL: (SWORDSMEN,),
    District.RED_LIGHT: (FOOD, *ORES),
}


class Value(NamedTuple):
    """A number in the rules, which a law, an invention or the moderator can change."""

    text: str
    usual: int
    least: int = 0
    most: int = 20
    local: bool = False
    """A building changes it on its own tile alone."""


VALUES = {
    "upkeep": Value(N_("food owed for each tile"), 1),
    "first_upkeep": Value(N_("the first round with upkeep"), 3, 1, 1000),
    "upkeep_interval": Value(N_("rounds between upkeeps"), 2, 1),
    "preserved": Value(N_("food that does not spoil"), 0, 0, 1000),
    "food_yield": Value(N_("food from a farm"), 1, local=True),
    "steel_yield": Value(N_("steel from a mine"), 2, local=True),
    "coal_yield": Value(N_("coal from a mine"), 2, local=True),
    "wood_yield": Value(N_("wood from a mine"), 2, local=True),
    "stone_yield": Value(N_("stone from a mine"), 2, local=True),
    "swordsmen_yield": Value(N_("swordsmen from industry"), 1, local=True),
    "swordsmen_cost": Value(N_("steel to make swordsmen"), 1, local=True),
    "red_light_yield": Value(N_("goods from a red-light district"), 1, local=True),
    "exchange_rate": Value(N_("goods that buy one at a market"), 2, 1, local=True),
    "exchange_return": Value(N_("goods that one buys at a market"), 0, local=True),
    "capital_militia": Value(N_("militia for each capital"), 1),
    "stockpile_militia": Value(N_("militia stockpiling (1 for yes)"), 0, 0, 1),
    "attack_bonus": Value(N_("the bonus to an attacker’s die"), 0, -5, 5),
    "defence_bonus": Value(N_("the bonus to a defender’s die"), 0, -5, 5, local=True),
    "capital_roll": Value(N_("the roll of a neutral capital"), 5, 0, 6),
    "agricultural_roll": Value(N_("the roll of a neutral farm"), 2, 0, 6),
    "mining_roll": Value(N_("the roll of a neutral mine"), 2, 0, 6),
    "industrial_roll": Value(N_("the roll of neutral industry"), 3, 0, 6),
    "commercial_roll": Value(N_("the roll of a neutral market"), 3, 0, 6),
    "red_light_roll": Value(N_("the roll of a neutral red-light district"), 4, 0, 6),
    "neutral_lives": Value(N_("the lives of a neutral tile"), 1, 1),
    "exposure": Value(N_("the highest roll that exposes a crime"), 2, 0, 6, local=True),
    "ingenuity": Value(N_("the bonus to rolls for inventions"), 0, -5, 5),
    "open_goals": Value(N_("goals that may be open"), 3),
    "majority": Value(N_("the percentage of voters that a law needs"), 100, 1, 100),
}
TABLE_WIDE = ("first_upkeep", "upkeep_interval", "majority")

STANDARD_BOARD = (
    (N_("Wheatfield"), District.AGRICULTURAL, 0, -2),
    (N_("Bazaar"), District.COMMERCIAL, 1, -2),
    (N_("Quarry"), District.MINING, 2, -2),
    (N_("Alley"), District.RED_LIGHT, 3, -2),
    (N_("Mill"), District.INDUSTRIAL, -1, -1),
    (N_("Palace"), District.CAPITAL, 0, -1),
    (N_("Forge"), District.INDUSTRIAL, 1, -1),
    (N_("Orchard"), District.AGRICULTURAL, 2, -1),
    (N_("Docks"), District.RED_LIGHT, -2, 0),
    (N_("Colliery"), District.MINING, -1, 0),
    (N_("Arcade"), District.COMMERCIAL, 0, 0),
    (N_("Fort"), District.CAPITAL, 1, 0),
    (N_("Wharf"), District.COMMERCIAL, 2, 0),
    (N_("Pasture"), District.AGRICULTURAL, -2, 1),
    (N_("Senate"), District.CAPITAL, -1, 1),
    (N_("Foundry"), District.INDUSTRIAL, 0, 1),
    (N_("Tavern"), District.RED_LIGHT, 1, 1),
    (N_("Fair"), District.COMMERCIAL, -2, 2),
    (N_("Pit"), District.MINING, -1, 2),
    (N_("Vineyard"), District.AGRICULTURAL, 0, 2),
    (N_("Kiln"), District.INDUSTRIAL, 1, 2),
)
_WARE_TITLES = N_("Food"), N_("Steel"), N_("Coal"), N_("Wood"), N_("Stone"), N_("Swordsmen"), N_("Militia")


def some(goods: Mapping[str, int]) -> dict[str, int]:
    return {good: count for good, count in goods.items() if count}


@lru_cache(maxsize=4096)
def id_of(name: str) -> str:
    """Tiles, goods, offices and inventions go by their ids: "Crop rotation" is `crop_rotation`."""
    # Letters, numbers, and the marks without which Hindi or Thai would lose their vowels.
    return "_".join("".join(each if category(each)[0] in "LMN" else " " for each in name.lower()).split())


def title_of(thing: str) -> str:
    return thing.replace("_", " ").capitalize()

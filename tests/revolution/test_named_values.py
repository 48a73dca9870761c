"""The named values: a new number, and how it shows from round 2 on. The neutral rolls are with R10."""

import pytest

from stateroom.games.revolution.printed import VALUES
from tests.revolution.driver import MILITIA, ROLES, Table, setting


def duel(table, *dice):
    table.attack("ann", "fort", militia=1).do("bo", "defend", units=MILITIA)
    return table.do("ann", "fight", *dice)["fort_owner"]


def trade(table, give, get):
    table.set(market_owner="di", di_coal=give).turn("di")
    return table.do("di", "exchange", tile="market", give={"coal": give}, get={"wood": get})["di_wood"]


def raid(table):
    table.set(cy_swordsmen=1).attack("cy", "rye", swordsmen=1)
    return table.do("cy", "fight", 6)["rye_owner"]


def exposed(table):
    table.set(docks_owner="di").enact([]).turn("di")
    return table.do("di", "crime", 5, tile="docks", law=table.world.laws[-1].id).story[1].event.exposed


def mined(ore):
    return lambda table: table.work("di", "mine", ore)[f"di_{ore}"]


def vetoed_by_one(table):
    return table.announce([], id="a").do("bo", "veto", law="a").world.bills == []


def all_fed(table):
    return table.set(**{f"{seat}_food": 3 for seat in ROLES})


SHOWN = {
    "upkeep": (2, lambda table: table.until("maintenance")["ann_food"], 1),
    "first_upkeep": (2, lambda table: table.until("maintenance")["table_round"], 2),
    "upkeep_interval": (1, lambda table: all_fed(table).until("maintenance")["table_round"], 4),
    "preserved": (1, lambda table: table.until("goals", 3)["ann_food"], 1),
    "food_yield": (3, lambda table: table.work("cy", "wheat", "food")["cy_food"], 3),
    **{f"{ore}_yield": (5, mined(ore), 5) for ore in ("steel", "coal", "wood", "stone")},
    "swordsmen_yield": (
        2,
        lambda table: table.set(ed_steel=1).work("ed", "forge", "swordsmen")["ed_swordsmen"],
        2,
    ),
    "swordsmen_cost": (
        2,
        lambda table: table.set(ed_steel=5).work("ed", "forge", "swordsmen")["ed_steel"],
        3,
    ),
    "red_light_yield": (
        4,
        lambda table: table.set(docks_owner="di").work("di", "docks", "food")["di_food"],
        4,
    ),
    "exchange_rate": (3, lambda table: trade(table, 3, 1), 1),
    "exchange_return": (2, lambda table: trade(table, 1, 2), 2),
    "capital_militia": (4, lambda table: table["ann_militia"], 4),
    "stockpile_militia": (1, lambda table: table["ann_militia"], 2),
    "attack_bonus": (1, lambda table: duel(table, 3, 3), "ann"),
    "defence_bonus": (1, lambda table: duel(table, 4, 3), "bo"),
    "neutral_lives": (2, raid, None),
    "exposure": (5, exposed, True),
    "ingenuity": (
        2,
        lambda table: table.obtain("cy", "crop_rotation", 1).world.hands["cy"].technologies,
        ["crop_rotation"],
    ),
    "open_goals": (0, lambda table: "R21" in table.until("goals").refusal("cy", "set_goal", text="A"), True),
    "majority": (50, vetoed_by_one, False),
}


def test_every_named_value_is_shown():
    assert list(SHOWN) == [name for name in VALUES if not name.endswith("_roll")]


@pytest.mark.parametrize("name", SHOWN)
def test_a_named_value_is_changed_by_a_law_and_by_the_moderator(name):
    number, show, shown = SHOWN[name]
    assert show(Table().enact([setting(name, number)])) == shown
    assert show(Table().set(**{f"table_{name}": number}).enact()) == shown

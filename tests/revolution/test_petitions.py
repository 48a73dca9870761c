"""R23, R24 and the starting catalogue."""

import pytest

from stateroom.engine import MODERATOR
from stateroom.games.revolution.setup import starting_catalogue
from tests.revolution.driver import Table, fed, forbid, tax

SILK = {"name": "Silk", "kind": "good", "district": "agricultural", "cost": {"food": 1}, "makes": 2}


def offered(table, terms, seats=("cy",), keep="no"):
    return table.until("actions").gm("name_terms", terms=terms, seats=list(seats), keep=keep)


def accept(table, seat, *dice, **fields):
    return table.do(seat, "accept_terms", *dice, petition=table.petition, **fields)


def test_r23_play_goes_on_while_a_petition_waits_in_private_but_the_phase_does_not_end():
    table = Table().until("actions").do("ann", "petition", text="A balloon")
    assert ("balloon" in str(table.seen_by("bo")), "balloon" in str(table.seen_by(MODERATOR))) == (
        False,
        True,
    )
    for seat in ["bo", "cy", "di", "ed", "ann"]:
        table.do(seat, "pass")
    assert (table["table_phase"], table.waiting()) == ("actions", {MODERATOR})
    table.copy().gm("refuse_petition", petition=table.petition).expect(table_phase="deals")
    table.gm("name_terms", petition=table.petition, terms={"name": "Balloon", "cost": {"coal": 1}})
    assert "1 coal" in table.refusal("ann", "accept_terms", petition=table.petition)
    table.do("ann", "withdraw_petition", petition=table.petition).expect(table_phase="deals")


@pytest.mark.parametrize(("die", "points"), [(3, 0), (4, 2)])
def test_r23_joint_petitioners_each_pay_once_all_accept_and_one_die_decides(die, points):
    terms = {"name": "Feast", "cost": {"food": 1}, "roll": 4, "effects": [{"what": "points", "amount": 2}]}
    table = accept(offered(Table(), terms, ["ann", "bo"]), "bo")
    table.expect(bo_food=3)
    accept(table, "ann", die).expect(ann_food=2, bo_food=2, ann_points=points, bo_points=points)


def test_r23_the_dead_withdraw_and_a_seat_has_ten_petitions_waiting_at_most():
    table = Table()
    for _petition in range(10):
        table.turn("cy").do("cy", "petition", text="Please")
    assert "Wait for an answer" in table.turn("cy").refusal("cy", "petition", text="Please")
    assert table.set(wheat_owner=None).world.requests == {}


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"name": "Points", "kind": "good"}, "already means"),
        ({"name": "Mint", "cost": {"gold": 1}}, "nobody has invented"),
        ({"name": "Delay", "effects": [{"what": "first_upkeep"}]}, "same for everyone"),
        ({"name": "Grant", "effects": [{"what": "tile", "who": "citizens"}]}, "one seat only"),
    ],
)
def test_r23_terms_that_could_not_work_are_refused_when_they_are_named(terms, reason):
    assert reason in Table().until("actions").refusal(MODERATOR, "name_terms", terms=terms, seats=["cy"])


def test_r23_work_that_a_petition_wins_is_taxed_and_capped_but_not_counted_as_an_action():
    gleaning = {"name": "Gleaning", "district": "agricultural", "effects": [{"what": "food", "amount": 2}]}
    table = (
        Table()
        .enact([tax("food", 1, "bo")], "curfew", "arms_limit")
        .turn("cy")
        .do("cy", "petition", text="A")
    )
    accept(offered(table, gleaning), "cy").expect(cy_food=1, bo_food=4)
    offered(table, {"name": "Recruits", "effects": [{"what": "swordsmen", "amount": 3}]})
    assert "A cap on units" in table.refusal("cy", "accept_terms", petition=table.petition)


@pytest.mark.parametrize("keep", ["seat", "all"])
def test_r24_a_precedent_is_a_recipe_for_that_seat_or_for_all(keep):
    table = accept(offered(Table().set(cy_food=2, rye_owner="bo"), SILK, keep=keep), "cy")
    table.until("actions", 2).work("cy", "wheat", "silk").deal("cy", "di", {"silk": 1}).expect(
        cy_silk=3, di_silk=1
    )
    if keep == "all":
        table.work("bo", "rye", "silk").expect(bo_silk=2, bo_food=2)
    else:
        assert "no such recipe" in table.turn("bo").refusal("bo", "produce", tile="rye", recipe="silk")


def test_r24_a_new_good_exists_once_its_terms_are_accepted_so_that_no_later_crime_announces_it():
    accept(offered(Table().set(cy_food=1), SILK | {"roll": 6}, keep="all"), "cy", 1).expect(
        cy_silk=0, ann_silk=0
    )


def test_r24_a_building_needs_the_owners_leave_who_never_reads_the_petition_and_goes_with_its_tile():
    table = Table().set(di_stone=2).turn("di").do("di", "petition", item="irrigation", text="A bribe")
    accept(table.gm("name_terms", petition=table.petition), "di", target="wheat").expect(di_stone=2)
    assert "bribe" not in str(table.seen_by("cy"))
    assert "bribe" not in str(
        table.copy().gm("refuse_petition", petition=table.petition, reason="No bribe").seen_by("cy")
    )
    accept(table, "cy").set(wheat_owner="ed").work("ed", "wheat", "food").expect(di_stone=0, ed_food=2)


def test_r24_a_building_that_is_a_precedent_asks_the_owner_too():
    table = Table().set(di_stone=4).obtain("di", "walls", target="mine", keep="all")
    accept(table.work("di", "mine", "walls", target="wheat"), "cy").expect(di_stone=0)
    assert list(table.world.land["wheat"].buildings) == ["walls"]


def test_r24_technology_stays_with_the_seat_even_through_death():
    table = Table().obtain("cy", "crop_rotation", 3).set(wheat_owner="di").set(rye_owner="cy")
    table.work("cy", "rye", "food").until("actions", 2).work("di", "wheat", "food").expect(
        cy_food=2, di_food=1
    )


def test_a_crime_cannot_hide_what_its_victim_would_notice():
    theft = {"name": "Theft", "district": "mining", "effects": [{"what": "food", "amount": -1, "who": "bo"}]}
    table = accept(
        offered(fed().set(docks_owner="di").announce([forbid("produce")]), theft, ["di"], "all"), "di"
    )
    table.until("actions", 2).turn("di").do("di", "crime", 6, tile="docks", law="law")
    assert "forbids" in table.turn("di").refusal("di", "produce", tile="mine", recipe="theft")


def takes_the_fort(table, unit, *dice):
    table.attack("cy", "fort", **{unit: 1}).do("bo", "defend", units={"militia": 1})
    return table.do("cy", "fight", *dice)["fort_owner"] == "cy"


def holds_the_farm(table, unit, *dice):
    table.attack("bo", "wheat", militia=1).do("cy", "defend", units={unit: 1})
    return table.do("bo", "fight", *dice)["wheat_owner"] == "cy"


def invents_on(table, die):
    return table.obtain("cy", "crop_rotation", die).world.hands["cy"].technologies == ["crop_rotation"]


def trades_one_for_one(table):
    table.turn("cy").do("cy", "exchange", tile="market", give={"coal": 1}, get={"food": 1})
    return table["cy_food"] == 10


# Each entry: the dice that win it, where it goes, and what then holds for cy, who began with 9 of each good.
ENTRIES = {
    "granary": ([], "wheat", lambda table: table.until("goals", 3)["cy_food"] == 3),
    "salting": ([], None, lambda table: table.until("goals", 3)["cy_food"] == 2),
    "research_facility": ([], "forge", lambda table: invents_on(table, 1)),
    "crop_rotation": ([3], None, lambda table: table.enact().work("cy", "wheat", "food")["cy_food"] == 11),
    "irrigation": ([], "wheat", lambda table: table.work("cy", "wheat", "food")["cy_food"] == 11),
    "deep_mining": ([3], None, lambda table: table.enact().work("cy", "mine", "steel")["cy_steel"] == 12),
    "muskets": ([4], None, lambda table: takes_the_fort(table, "swordsmen", 3, 3)),
    "cannon": ([], None, lambda table: takes_the_fort(table, "cannon", 1, 3)),
    "cavalry": ([], None, lambda table: takes_the_fort(table, "cavalry", 3, 3)),
    "walls": ([], "wheat", lambda table: holds_the_farm(table, "swordsmen", 4, 3)),
    "church": ([], "wheat", lambda table: table["cy_points"] == 2),
    "printing_press": ([], "wheat", lambda table: table["cy_points"] == 1 and invents_on(table, 2)),
    "harbour": ([], "market", lambda table: trades_one_for_one(table.enact())),
    "thugs": ([], None, lambda table: table["cy_thugs"] == 1 and not holds_the_farm(table, "thugs", 3, 3)),
    "spying": ([2], "fort", lambda table: table.story[-1].event.goods.goods == {"food": 3, "militia": 1}),
    "sabotage": (
        [4],
        "rye",
        lambda table: "worked" in table.turn("di").refusal("di", "produce", tile="rye", recipe="food"),
    ),
}


@pytest.mark.parametrize("item", starting_catalogue().by_id)
def test_r24_each_entry_of_the_catalogue_costs_what_it_says_and_takes_effect(item):
    (dice, target, holds), cost = ENTRIES[item], starting_catalogue().by_id[item].cost
    table = fed().set(
        rye_owner="di", **{f"{tile}_owner": "cy" for tile in ["mine", "forge", "docks", "market"]}
    )
    table.set(**{f"cy_{good}": 9 for good in ["food", "steel", "coal", "wood", "stone", "swordsmen"]})
    if item == "cannon":
        assert "Muskets" in table.ask("cy", item).refusal("cy", "accept_terms", petition=table.petition)
        table.obtain("cy", "muskets", 4).enact().set(cy_steel=9, cy_coal=9)
    table.obtain("cy", item, *dice, target=target).expect(
        **{f"cy_{good}": 9 - count for good, count in cost.items()}
    )
    assert holds(table)

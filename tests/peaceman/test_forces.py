"""P7 and P16: forming forces, travel and outposts."""

from math import dist

import pytest

from stateroom.games.peaceman.geography import Atlas
from stateroom.games.peaceman.war import travel
from tests.peaceman.nations import Table


def test_p7_a_force_is_formed_empty_and_green_and_then_built():
    table = Table().do("ann", "form_force", branch="air", mobility="prop", name="Hawks")
    table.do("ann", "build", force=table.newest, kind="aircraft", points=2)
    assert (table[f"{table.newest}_aircraft"], table.world.forces[table.newest].quality) == (20, "green")
    assert "Jets" in table.refusal("ann", "form_force", branch="ground", mobility="jet")


def test_p7_splitting_and_merging_lose_nobody():
    table = Table().do("ann", "split_force", force="annarmy", counts={"soldiers": 30_000, "vehicles": 100})
    part = table.newest
    table.expect(annarmy_soldiers=70_000, annarmy_vehicles=0, **{f"{part}_soldiers": 30_000})
    assert "so many" in table.refusal("ann", "split_force", force=part, counts={"ships": 1})
    assert "one kind" in table.refusal("ann", "merge_forces", force=part, into="annfleet")
    assert "one kind" in table.refusal("ann", "merge_forces", force=part, into=part)
    table.do("ann", "merge_forces", force=part, into="annarmy").expect(
        annarmy_soldiers=100_000, annarmy_vehicles=100
    )
    assert table[f"{part}_soldiers"] is None


def test_a_merged_force_is_no_better_than_its_worse_part_and_pools_its_fifths():
    best = {
        "id": "best",
        "branch": "naval",
        "ships": 1,
        "quality": "veteran",
        "stealth": True,
        "prepared": True,
    }
    table = Table(ann={"orbat": [best, {"id": "rest", "branch": "naval", "quality": "raw"}]})
    for force in ("best", "rest"):
        table.do("ann", "build", force=force, kind="large_ships", points=3).months()
    whole = table.do("ann", "merge_forces", force="rest", into="best").world.forces["best"]
    assert (whole.quality, whole.stealth, whole.prepared, whole.fifths) == ("raw", False, False, 1)
    table.expect(best_large_ships=1)


@pytest.mark.parametrize(("do", "fields"), [("split_force", {"counts": {"soldiers": 1}}), ("disband", {})])
def test_p13_a_force_cannot_slip_out_of_a_battle(do, fields):
    assert "withdraw first" in Table().battle(surprise="attacker").refusal("bo", do, force="boarmy", **fields)


@pytest.mark.parametrize(("deployment", "days"), [(1, 7), (3, 5), (6, 4)])
def test_p16_a_ship_sails_600_miles_a_day_by_its_deployment(deployment, days):
    table = Table().set(ann_deployment=deployment)
    assert travel.days_to(table.world, table.game.options, table.world.forces["annfleet"], (850, 100)) == days


def test_p16_a_march_goes_on_month_by_month_at_the_eras_speed():
    table = Table()
    army = table.world.forces["annarmy"]
    table.do("ann", "give_orders", force="annarmy", to=[350, 100], dig_in=True)
    assert (army.place, army.works) == ((100, 100), "dug_in")
    assert (table.months().world.forces["annarmy"].place, army.works) == ((250, 100), None)
    assert (table.months().world.forces["annarmy"].place, army.destination) == ((350, 100), None)


def test_p7_outposts_are_named_from_the_list_and_forces_can_be_formed_there():
    table = Table()
    assert "50 miles" in table.refusal("ann", "found_outpost", force="annfleet")
    for down in (200, 300, 400):
        table.do("ann", "give_orders", force="annfleet", to=[100, down]).months()
        table.do("ann", "found_outpost", force="annfleet")
    assert table.world.nations["ann"].outposts == {
        "Port": (100, 200),
        "Fort": (100, 300),
        "Port 2": (100, 400),
    }
    table.do("ann", "form_force", branch="ground", outpost="Fort")
    assert table.world.forces[table.newest].place == (100, 300)


def test_a_new_map_keeps_everything_within_it():
    table = Table().do("ann", "give_orders", force="annfleet", to=[900, 600]).months()
    assert table.gm("set_map", map={"height": 300}).world.forces["annfleet"].place == (900, 300)
    assert "Upload" in table.refusal(
        "moderator", "set_map", map={"picture": table.world.nations["ann"].story}
    )


@pytest.mark.parametrize("seed", range(5))
def test_a_generated_world_has_forty_sites_well_apart(seed):
    sites = Atlas(seed=seed).sites()
    assert len(sites) == 40
    assert all(dist(one, other) > 25 for at, one in enumerate(sites) for other in sites[:at])
    assert all(Atlas().within(site) == site and min(site) > 0 for site in sites)

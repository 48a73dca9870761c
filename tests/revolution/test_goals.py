"""R21 and R22."""

import pytest

from stateroom.engine import MODERATOR
from stateroom.games.revolution.setup import deck
from tests.revolution.driver import Table, fed, forbid


def test_r21_a_goal_is_secret_priced_and_scores_once_from_the_next_round():
    table = Table().until("goals")
    before = table.seen_by("ann")[0][:2]
    for name in "abc":
        table.do("cy", "set_goal", id=name, text="Secret")
    assert "R21" in table.refusal("cy", "set_goal", text="A fourth")
    table.gm("price_goal", goal="a", points=4).gm("price_goal", goal="b", points=1)
    assert table.seen_by("ann")[0][:3] == (*before, [])
    table.refusal("cy", "claim_goal", goal="a")
    table.until("goals", 2).do("cy", "claim_goal", goal="a").expect(cy_goals=2)
    assert "claim is waiting" in table.refusal(MODERATOR, "advance")
    table.gm("judge_goal", goal="a", met=False).do("cy", "claim_goal", goal="a").gm(
        "judge_goal", goal="a", met=True
    )
    table.refusal("cy", "claim_goal", goal="a")
    table.expect(cy_points=4, cy_goals=1)


def test_r21_a_changed_goal_is_dropped_unless_it_is_priced_again():
    table = Table().until("goals").do("cy", "set_goal", id="a", text="One").gm("price_goals")
    table.until("goals", 2).do("cy", "set_goal", id="a", text="Two").gm("advance").expect(cy_goals=0)


def test_r22_a_condition_must_be_false_when_it_is_set():
    table = Table().until("goals")
    assert "R22" in table.refusal("cy", "set_goal", conditions=[{"figure": "tiles"}])
    assert "not open" in table.refusal("ann", "set_goal", card="usurper")


def crimes(table):
    table.set(docks_owner="cy").enact([])
    for die in [3, 1, 3]:
        table.expect(cy_points=0)
        table.turn("cy").do("cy", "crime", die, tile="docks", law="law").until("lawmaking")


def victories(table):
    table.set(cy_swordsmen=3)
    for tile in ["rye", "market", "docks"]:
        table.attack("cy", tile, swordsmen=1).do("cy", "fight", 6)


def peace(table):
    table.attack("ann", "fort", militia=1).until("goals", 4).expect(cy_points=0)
    table.until("lawmaking")


def office(table):
    table.set(fort_owner="cy").until("goals", 3).expect(cy_points=0)
    table.until("lawmaking")


def repeal(table):
    table.set(fort_owner="cy").enact([]).announce("repeal", by="cy", id="away").enact()


DEEDS = {
    "smallholder": lambda table: table.set(docks_owner="cy"),
    "landlord": lambda table: table.set(rye_owner="cy", docks_owner="cy", market_owner="cy"),
    "estate": lambda table: table.set(docks_owner="cy", rye_owner="cy").enact().set(market_owner="cy"),
    "breadbasket": lambda table: table.set(rye_owner="cy"),
    "mine_owner": lambda table: table.set(mine_owner="cy"),
    "kingpin": lambda table: table.set(docks_owner="cy"),
    "usurper": lambda table: table.set(fort_owner="cy"),
    "statesman": office,
    "rebel": lambda table: table.rise(["cy"], 3),
    "survivor": lambda table: table.rise(["cy"], 4),
    "regicide": lambda table: table.set(fort_owner=None),
    "hoarder": lambda table: table.set(cy_food=4, cy_coal=4),
    "larder": lambda table: table.set(cy_food=5),
    "captain": lambda table: table.set(cy_swordsmen=3),
    "general": lambda table: table.set(cy_swordsmen=1).enact().set(cy_swordsmen=2),
    "victor": victories,
    "peacemaker": peace,
    "provider": lambda table: table.enact(),
    "lawgiver": lambda table: (
        table.set(fort_owner="cy").announce([], "cy", "a").announce([], "cy", "b").enact()
    ),
    "reformer": repeal,
    "builder": lambda table: table.set(cy_wood=2).obtain("cy", "granary", target="wheat"),
    "inventor": lambda table: table.obtain("cy", "crop_rotation", 3),
    "merchant": lambda table: table.until("actions").deal("ann", "cy").deal("bo", "cy").deal("cy", "di"),
    "mastermind": crimes,
}


@pytest.mark.parametrize("card", deck())
def test_r22_each_card_scores_by_itself_once_its_deed_is_done(card):
    table = fed().until("goals").do("cy", "set_goal", card=card).until("lawmaking")
    table.copy().until("goals").expect(cy_points=0, cy_goals=1)
    DEEDS[card](table)
    table.expect(cy_points=deck()[card].points if card == "mastermind" else 0)
    table.until("goals").expect(cy_points=deck()[card].points, cy_goals=0)
    table.refusal("cy", "set_goal", card=card)


@pytest.mark.parametrize(
    ("figure", "what", "miss", "hit"),
    [
        ("tiles", "rye", {"docks_owner": "cy"}, {"rye_owner": "cy"}),
        ("depositions", "bo", {"palace_owner": "di"}, {"fort_owner": "di"}),
    ],
)
def test_r22_a_condition_can_name_a_tile_or_a_seat(figure, what, miss, hit):
    table = fed().until("goals").do("cy", "set_goal", id="g", conditions=[{"figure": figure, "what": what}])
    table.gm("price_goal", goal="g", points=5).until("goals", 2).set(**miss).expect(cy_points=0)
    table.set(**hit).expect(cy_points=5)


def test_r22_only_the_first_to_a_technology_discovers_it():
    table = Table().set(rye_owner="di").until("goals").do("cy", "set_goal", card="inventor")
    table.obtain("di", "crop_rotation", 3).obtain("cy", "crop_rotation", 3).until("goals").expect(cy_points=0)


def test_r22_one_goals_points_can_meet_another_even_as_the_game_is_ended():
    table = (
        Table().until("goals").do("cy", "set_goal", id="g", conditions=[{"figure": "points", "amount": 2}])
    )
    table.gm("price_goal", goal="g", points=1).do("cy", "set_goal", card="smallholder").until("lawmaking")
    table.set(rye_owner="cy").gm("end").expect(cy_points=3, table_winners=["cy"])


def test_r22_a_ban_on_claims_holds_for_tracked_goals_though_another_seat_is_exempt():
    table = Table().announce([forbid("claim_goal"), {"kind": "allow", "action": "claim_goal", "who": "di"}])
    table.until("goals").do("cy", "set_goal", card="smallholder").do("di", "set_goal", card="smallholder")
    table.set(rye_owner="cy", docks_owner="di").until("goals", 2).expect(cy_points=0, di_points=2)

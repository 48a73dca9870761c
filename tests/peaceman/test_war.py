"""P10 to P15: orders, whole battles and special weapons."""

import pytest

from stateroom.games.peaceman.war import orders
from tests.peaceman.nations import Table, orbat


def test_p12_the_rulebooks_four_against_two():
    table = Table().set(ann_offensive=2, bo_offensive=4).battle()
    table.expect(table_attacker_score=2, table_defender_score=4)
    table.expect(annarmy_soldiers=40_000, annarmy_wounded=40_000, boarmy_soldiers=94_000, boarmy_wounded=4000)


@pytest.mark.parametrize(
    ("soldiers", "bonus"), [(100_000, None), (100_001, 2), (210_000, 4), (320_000, 6), (9**9, 8)]
)
def test_p10_the_attackers_numbers_count_in_blocks(soldiers, bonus):
    assert (
        Table().set(annarmy_soldiers=soldiers).battle(surprise="attacker").factors().get("Numbers") == bonus
    )


def test_the_moderators_own_term_counts_and_is_told_with_its_reason():
    table = Table().battle(terms=[{"side": "defender", "points": -1, "reason": "Mud"}])
    assert "scores 2 (Offensive Power +3, “Mud” −1)" in table.told()[0]
    assert "reason" in table.refusal(
        "moderator", "battle", attacker="annarmy", defender="boarmy", terms=[{"side": "defender"}]
    )


def test_an_order_fills_in_the_form_and_its_battle_moves_the_attacker():
    table = Table(ann={"orbat": [orbat("ann")[0] | {"stealth": True}]})
    table.do("bo", "give_orders", force="boarmy", dig_in=True)
    assert "40 days" in table.refusal("ann", "order_attack", force="annarmy", target="cyarmy")
    table.do("ann", "order_attack", force="annarmy", target="boarmy", weapon="chemical")
    form = orders.filled_in(table.world, "annarmy", "boarmy")
    assert (form.works, form.surprise, form.attacker_weapon, form.whole) == (
        "dug_in",
        "attacker",
        "chemical",
        True,
    )
    table.battle(surprise="attacker").do("ann", "withdraw", force="annarmy")
    assert (table.world.orders, table.world.forces["annarmy"].place) == ({}, (200, 100))
    assert "has made its attack" in table.refusal("ann", "order_attack", force="annarmy", target="cyarmy")


def test_an_order_lapses_with_the_month_or_its_target():
    table = Table().do("ann", "order_attack", force="annarmy", target="boarmy")
    table.do("ann", "order_strike", nation="bo", stat="air").do("bo", "disband", force="boarmy")
    assert list(table.world.orders) == ["ann"]
    assert table.months().world.orders == {}


def test_a_nation_orders_one_strike_a_month():
    table = Table().set(ann_offensive=4).do("ann", "order_strike", nation="bo", stat="air")
    table.gm("strategic_attack", attacker="ann", defender="bo", stat="air").expect(bo_air=2)
    assert "once a month" in table.refusal("ann", "order_strike", nation="cy", stat="air")


def test_a_whole_battle_is_its_rounds_one_by_one_until_a_force_withdraws():
    def prepared():
        return (
            Table()
            .set(ann_offensive=6, bo_offensive=5, annarmy_soldiers=50_000)
            .do("bo", "give_orders", force="boarmy", withdraw_at=60)
        )

    whole = prepared().battle(whole=True, pinned="attacker", surprise="attacker")
    by_hand = (
        prepared()
        .battle(pinned="attacker", surprise="attacker")
        .battle()
        .do("bo", "withdraw", force="boarmy")
    )
    assert whole.world == by_hand.world
    assert whole.told()[-2] == "bo withdraws “boarmy”."


def test_a_force_that_never_withdraws_is_fought_until_nothing_is_fit():
    table = (
        Table()
        .set(ann_offensive=4)
        .do("bo", "give_orders", force="boarmy", withdraw_at=100)
        .battle(whole=True)
    )
    assert (table["boarmy_soldiers"], any("withdraws" in line for line in table.told())) == (0, False)


def round_of(table, **fields):
    """With both armies made whole again, and no tie."""
    table.set(annarmy_soldiers=10**8, boarmy_soldiers=10**9)
    return table.battle(terms=[{"side": "attacker", "points": 1, "reason": "Luck"}], **fields).factors()


@pytest.mark.parametrize(
    ("troops", "bonus"),
    [
        ({}, 3),
        ({"prepared": True}, 1),
        *(({"prepared": True, "quality": each}, 3) for each in ("raw", "green")),
    ],
)
def test_p14_gas_dwells_for_five_rounds(troops, bonus):
    table = Table(bo={"orbat": [orbat("bo")[0] | troops]})
    rounds = [round_of(table, attacker_weapon="chemical"), *(round_of(table) for _round in range(5))]
    assert [factors.get("Enemy gassed") for factors in rounds] == [bonus] * 5 + [None]


def test_p14_an_infection_spreads_to_one_neighbour_a_round_until_quarantined_and_then_lasts_five():
    reserves = [{"id": name, "branch": "ground", "soldiers": 1} for name in ("one", "two")]
    table = Table(bo={"orbat": [orbat("bo")[0], *reserves]})

    def infected():
        return [name for name, force in table.world.forces.items() if force.infected]

    assert (round_of(table, attacker_weapon="biological")["Enemy infected"], infected()) == (
        1,
        ["boarmy", "one"],
    )
    table.do("bo", "quarantine", force="boarmy").do("bo", "quarantine", force="one")
    assert [round_of(table).get("Enemy infected") for _round in range(6)] == [1] * 5 + [None]
    assert infected() == []
    round_of(table, attacker_weapon="biological")
    table.do("bo", "quarantine", force="one").months()
    assert infected() == ["boarmy"]


def test_p14_a_blast_has_three_rings():
    table = Table(bo={"orbat": [*orbat("bo"), {"id": "far", "branch": "ground", "soldiers": 10**5}]})
    table.do("bo", "give_orders", force="far", to=[210, 100]).months()
    assert round_of(table, attacker_weapon="nuclear")["Primary blast"] == 8
    assert round_of(table, defender="bofleet")["Secondary blast"] == 6
    assert [round_of(table, defender=name)["Radiation"] for name in ("far", "boarmy")] == [2, 2]
    assert "Radiation" not in round_of(table, defender="cyarmy") | round_of(table.months())


def test_a_swarm_cannot_wear_an_army_down():
    table = Table().do("ann", "split_force", force="annarmy", counts={"soldiers": 9999})
    assert "one fit block" in table.refusal("ann", "order_attack", force=table.newest, target="boarmy")
    table.do("ann", "order_attack", force="annarmy", target="boarmy")
    for _moment in ("ordered", "fought"):
        assert "once a month" in table.refusal("ann", "order_attack", force="annfleet", target="boarmy")
        table.battle(surprise="attacker")
    table.months().do("ann", "order_attack", force="annfleet", target="boarmy")


def test_an_order_lapses_when_its_target_or_its_own_pace_takes_it_out_of_reach():
    table = Table().gm("refit", force="annarmy", quality="regular", mobility="armor")
    table.do("ann", "order_attack", force="annarmy", target="cyarmy").do("ann", "form_force", branch="ground")
    table.do("ann", "build", force=table.newest, kind="soldiers", points=1)
    assert table.do("ann", "merge_forces", force=table.newest, into="annarmy").world.orders == {}
    table.do("ann", "order_attack", force="annarmy", target="boarmy").do(
        "bo", "order_attack", force="boarmy", target="cyarmy"
    )
    assert table.battle(attacker="boarmy", defender="cyarmy", surprise="attacker").world.orders == {}

"""P6 to P9: trade, the market, sales of arms, stats, disasters and goals."""

import pytest

from tests.peaceman.nations import Table

RANGES = {
    (1, 6): "tornado landslide tsunami crash fire explosion",
    (1, 10): "flood blizzard chemical_accident pollution",
    (1, 20): "hurricane drought earthquake biological",
    (3, 10): "volcano civil_strife",
    (5, 10): "caldera nuclear_accident",
}


def test_p7_the_market_buys_five_exports_and_sells_seven_imports():
    Table().expect(ann_money=20 + 5 - 7, ann_damage=0)
    Table(options={"market_price": 3}).expect(ann_money=20 + 15 - 21)


def test_p7_an_agreement_stands_each_month_until_either_cancels_it():
    table = Table().agree("bo", "ann", " OIL", 4)
    table.expect(ann_money=18, bo_money=18)
    for _month in range(2):
        table.months().expect(ann_money=18 - 1 + 4, bo_money=18 + 1 - 4, cy_money=18)
    assert "already covers" in table.refusal("ann", "offer_trade", good="Oil", price=1, **{"with": "cy"})
    assert "must export" in table.refusal("bo", "offer_trade", good="Gold", price=1, **{"with": "cy"})
    table.do("ann", "end_deal", deal=next(iter(table.world.deals))).months().expect(ann_money=18, bo_money=18)


def test_nobody_accepts_their_own_offer_or_that_of_another_nation():
    table = Table().do("ann", "offer_trade", good="Oil", price=9, **{"with": "bo"})
    assert all(
        table.refusal(seat, "accept_deal", deal=next(iter(table.world.deals))) for seat in ("ann", "cy")
    )


def test_p7_each_unmet_import_adds_one_damage():
    table = Table().do("ann", "forgo", goods=["Tea", "Rice"]).agree("ann", "bo", "Oil", 25)
    table.decree("ann", {"nation": "cy", "deed": "blockade"}).months()
    table.expect(ann_damage=2, ann_money=20 + 4 + 25 - 5, bo_damage=6, bo_money=0, cy_damage=7, cy_money=20)


def test_an_agreement_that_cannot_be_paid_leaves_both_to_the_market():
    table = Table().agree("ann", "bo", "Oil", 26).months()
    table.expect(ann_money=18, bo_money=18, bo_damage=0)
    assert "bo cannot pay ann for this month’s “Oil”." in table.told()


def sale(table, count=60, price=5):
    table.do("ann", "offer_arms", force="annarmy", to="bo", kind="vehicles", count=count, price=price)
    return list(table.world.deals)[-1]


def test_p7_arms_change_hands_for_money_and_arrive_as_a_new_force():
    table = Table()
    table.do("bo", "accept_deal", deal=sale(table)).expect(annarmy_vehicles=40, ann_money=23, bo_money=13)
    assert (table[f"{table.newest}_vehicles"], table.world.forces[table.newest].owner) == (60, "bo")
    soldiers = {"force": "annarmy", "to": "bo", "kind": "soldiers", "count": 1, "price": 1}
    assert table.refusal("ann", "offer_arms", **soldiers) == "Soldiers are not for sale."


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"bo_money": 4}, "more money"), ({"annarmy_vehicles": 59}, "so many"), ({"bo_ground": 1}, "10 blocks")],
)
def test_a_sale_is_checked_again_when_it_is_accepted(change, reason):
    table = Table()
    deal = sale(table)
    assert reason in table.set(**change).refusal("bo", "accept_deal", deal=deal)


def test_p7_raising_a_stat_to_n_takes_6n_points_over_months():
    table = Table()
    for _month in range(5):
        table.do("ann", "invest", stat="technology", points=4).months().expect(ann_technology=3)
    table.do("ann", "invest", stat="technology", points=3)
    assert table.refusal("ann", "invest", stat="technology", points=2)
    table.do("ann", "invest", stat="technology", points=1).expect(ann_technology=4, ann_capacity=0)
    assert table.world.books["ann"].invested == {"technology": 0}


@pytest.mark.parametrize(
    ("stats", "reason"),
    [
        ({"ann_industry": 3}, "Industry + 1"),
        ({"ann_population": 3}, "Population + 1"),
        ({"ann_ground": 6}, "1 to 6"),
    ],
)
def test_p3_the_caps_bind_when_capacity_raises_a_stat(stats, reason):
    table = (
        Table(options={"raising_cost": 1}).do("ann", "invest", stat="ground", points=1).months().set(**stats)
    )
    assert reason in table.refusal("ann", "invest", stat="ground", points=4)


def test_p4_the_cap_counts_the_wounded_and_what_is_part_built():
    table = Table().set(annfleet_ships=56).do("ann", "build", force="annfleet", kind="large_ships", points=2)
    assert "30 blocks" in table.refusal("ann", "build", force="annfleet", kind="ships", points=1)
    table.set(annarmy_soldiers=390_000, bo_offensive=6).battle(attacker="boarmy", defender="annarmy")
    table.expect(annarmy_soldiers=39_000, annarmy_wounded=234_000)
    table.set(ann_ground=2)
    assert "20 blocks" in table.refusal("ann", "build", force="annarmy", kind="soldiers", points=1)


@pytest.mark.parametrize(("dice", "kinds"), RANGES.items())
def test_p8_each_disaster_has_its_printed_range(dice, kinds):
    count, sides = dice
    for kind in kinds.split():
        Table().gm("disaster", *[sides] * count, nation="bo", kind=kind).expect(bo_damage=count * sides - 3)
        with pytest.raises(Exception, match=f"A die of {sides} sides"):
            Table().gm("disaster", sides + 1, nation="bo", kind=kind)


def test_p9_fortunes_are_only_suggestions_and_are_rolled_once_a_month():
    table = Table().gm("roll_fortunes", 8, 1, 1, 1, 10)
    assert {seat: each.calamity for seat, each in table.world.fortunes.items()} == {
        "ann": "hurricane",
        "bo": "hurricane",
    }
    table.gm("judge_fortune", nation="ann", keep=False).gm("judge_fortune", 20, nation="bo", keep=True)
    table.expect(ann_damage=0, bo_damage=17)
    assert "once a month" in table.refusal("moderator", "roll_fortunes")
    assert table.months().gm("roll_fortunes", 100, 100, 100).world.fortunes == {}


def test_p9_goals_score_three_and_one_as_the_moderator_judges():
    table = Table()
    for goal, met, points in (("1", False, 0), ("1", True, 3), ("2", True, 4)):
        table.do("ann", "claim_goal", goal=goal).gm("judge_goal", nation="ann", goal=goal, met=met)
        table.expect(ann_points=points)
    assert table.refusal("ann", "claim_goal", goal="1")
    assert "twice" in table.refusal("ann", "set_goal", text="a  CANAL")
    table.do("ann", "set_goal", aim="help").gm("end").expect(table_winners=["ann"])


def test_p9_a_goal_that_the_table_counts_needs_no_claim_but_scores_only_as_she_judges():
    table = Table().agree("ann", "bo", "Oil", 1)
    assert not any(goal.times for goal in table.world.books["bo"].goals.values())
    table.months()
    assert [goal.is_reached for goal in table.world.books["bo"].goals.values()] == [False, False, True, False]
    table.gm("judge_goal", nation="ann", goal="3", met=False).months(2).expect(ann_points=0, bo_points=0)
    table.gm("judge_goal", nation="bo", goal="3", met=True).months().expect(ann_points=0, bo_points=1)
    assert table.refusal("moderator", "judge_goal", nation="bo", goal="3", met=True)


def test_p9_a_goal_that_she_has_not_judged_does_not_decide_who_wins():
    Table().battle(surprise="defender").gm("end").expect(bo_points=0, table_winners=["ann", "bo", "cy"])


def test_p9_she_may_find_a_standard_goal_met_that_the_table_has_not_counted():
    table = Table().do("ann", "claim_goal", goal="4")
    table.gm("judge_goal", nation="ann", goal="4", met=True).expect(ann_points=1)


def test_others_know_who_supplies_whom_but_not_the_price_or_what_is_only_offered():
    table = Table().agree("ann", "bo", "Oil", 3).do("ann", "offer_trade", good="Iron", price=2, with_="bo")
    assert [(deal.good, deal.price) for deal in table.view("cy").details.deals.values()] == [("Oil", 0)]


def test_the_month_waits_for_every_nation_and_in_the_first_for_every_seat():
    table = Table(["ann", "bo"]).do("ann", "ready")
    assert table.waiting() == {"bo", "cy"}
    assert table.gm("skip").do("ann", "ready").do("bo", "ready").waiting() == {"moderator"}
    assert table.do("bo", "ready", ready=False).waiting() == {"bo"}

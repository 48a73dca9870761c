"""Ways round the rules that must stay shut."""

from stateroom.games.revolution.goals import suggested_price
from tests.revolution.driver import Table, fed, forbid, tax

CROWNS = {"kind": "currency", "who": "everyone", "name": "crowns", "amount": 10}


def test_amending_a_law_does_not_repeat_what_it_did_once():
    clauses = [CROWNS, tax("steel", 2, "ann", occasion="once")]
    table = fed().set(cy_steel=6).enact(clauses)
    table.gm("give_clauses", law="law", clauses=[*clauses, forbid("attack")]).expect(cy_crowns=10, cy_steel=4)


def test_a_levy_reaches_units_that_fought_in_the_round_before():
    table = fed().set(cy_swordsmen=2).announce([tax("swordsmen", 2, "ann", occasion="once")])
    table.attack("cy", "rye", swordsmen=2).do("cy", "retreat").until("lawmaking", 2).expect(ann_swordsmen=2)


def test_allowing_one_good_does_not_lift_the_ban_on_another():
    allow = {"kind": "allow", "who": "everyone", "action": "deal", "what": "food"}
    table = fed().enact([forbid("deal", what="swordsmen")], [allow]).until("actions")
    assert "“Law”" in table.refusal("ann", "offer_deal", to="cy", give={"goods": {"swordsmen": 1, "food": 1}})


def test_a_ban_on_work_binds_all_who_petition_together():
    table = fed().enact([forbid("produce", "cy")]).set(docks_owner="ed", cy_food=1, ed_food=1)
    table.turn("ed").do("ed", "petition", item="thugs", **{"with": ["cy"]}).gm(
        "name_terms", petition=table.petition
    )
    assert "“Law”" in table.refusal("cy", "accept_terms", petition=table.petition)


def test_a_withdrawn_offer_cannot_come_back_with_other_terms():
    table = (
        Table().until("actions").do("ann", "offer_deal", id="d", to="cy").do("ann", "decline_deal", deal="d")
    )
    assert "taken" in table.refusal("ann", "offer_deal", id="d", to="cy", get={"tiles": ["wheat"]})


def test_an_id_cannot_probe_for_another_seats_goals():
    table = Table().until("goals").do("cy", "set_goal", text="Be loved")
    assert table.refusal("ann", "set_goal", id="cy.goal.1") == table.refusal(
        "ann", "set_goal", id="cy.goal.2"
    )


def test_saying_a_condition_ten_times_does_not_raise_its_price():
    table = Table().until("goals").do("cy", "set_goal", id="g", conditions=[{"figure": "peace"}] * 10)
    assert suggested_price(table.world, "cy", table.world.hands["cy"].goals["g"]) == 1


def test_a_queued_job_does_not_use_up_the_moderators_waiver():
    table = fed().enact([]).set(rye_owner="cy").do("cy", "queue", work={"rye": "food"}).set(rye_owner="di")
    table.gm("permit", law="law", seat="cy", uses=1).until("deals").expect(cy_food=0)

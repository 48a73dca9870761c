"""Pacts, decrees, societies and lots, with which the moderator plays what nobody foresaw."""

import pytest

from stateroom.engine import MODERATOR
from tests.revolution.driver import Table, fed, forbid, tax

LOAN = [tax("food", 2, "cy", "ann", occasion="once"), tax("food", 3, "ann", "cy", occasion="end")]
CLUB = {"kind": "society", "who": "citizens", "name": "Club"}
MOAT = {"name": "Moat", "clauses": [forbid("attack", what="target")]}


def seal(table, seats, clauses, *dice, target=None, keep="no", **terms):
    terms = {"name": "Pact", "clauses": clauses} | terms
    table.until("actions").gm("name_terms", terms=terms, seats=seats, keep=keep)
    for seat in seats:
        table.do(seat, "accept_terms", *dice * (seat == seats[-1]), petition=table.petition, target=target)
    return table


def test_a_loan_is_paid_out_at_once_and_back_as_it_ends_as_far_as_the_debtor_can():
    table = seal(fed(), ["ann", "cy"], LOAN, rounds=2)
    table.expect(ann_food=1, cy_food=2, table_laws=0)
    table.until("goals", 2).expect(ann_food=1)
    table.until("lawmaking", 3).expect(ann_food=3, cy_food=0)
    assert table.world.laws == []


def test_a_pact_whose_roll_fails_binds_nobody():
    assert seal(Table(), ["ann", "cy"], LOAN, 3, roll=4).world.laws == []


def test_a_pact_is_known_to_those_it_names_and_to_all_once_it_binds_a_group():
    def knowers(table):
        return [seat for seat in table.world.people if "Pact" in str(table.seen_by(seat))]

    table = seal(Table(), ["cy"], [tax("food", 1, "bo", "cy")])
    assert knowers(table) == ["bo", "cy"]
    table.gm("give_clauses", law=table.world.laws[0].id, clauses=[tax("food", 1, "bo", "citizens")])
    assert knowers(table) == list(table.world.people)


def test_a_pact_is_no_law_to_repeal_or_break_and_outlives_the_government():
    table = seal(fed().set(docks_owner="di"), ["cy"], [tax("food", 1, "bo")]).until("lawmaking", 2)
    pact = table.world.laws[0].id
    repeal = [{"kind": "repeal", "law": pact}]
    assert "no such law" in table.refusal("ann", "announce_law", title="No", clauses=repeal)
    assert table.turn("di").refusal("di", "crime", tile="docks", law=pact)
    assert [law.id for law in table.rise(["cy"], 6).world.laws] == [pact]


@pytest.mark.parametrize("clause", [forbid("uprising"), forbid("pass"), tax("food", 1, "government")])
def test_r19_binds_a_pact_and_a_decree_too(clause):
    table, terms = Table().until("actions"), {"name": "No", "clauses": [clause]}
    assert "R19" in table.refusal(MODERATOR, "name_terms", terms=terms, seats=["cy"])
    assert "R19" in table.refusal(MODERATOR, "decree", terms=terms)


def test_a_pact_that_is_a_precedent_names_its_maker_and_target_anew_each_time():
    table = seal(Table(), ["cy"], target="wheat", keep="all", **MOAT).work(
        "di", "mine", "moat", target="mine"
    )
    for seat, tile in (("bo", "wheat"), ("ann", "mine")):
        assert "“Moat”" in table.turn(seat).refusal(seat, "attack", tile=tile, units={"militia": 1})
    table.attack("bo", "forge", militia=1)


def test_a_fleet_reaches_the_tiles_that_its_clause_names_and_no_others():
    table = seal(Table(), ["ann"], [{"kind": "allow", "who": "ann", "action": "reach", "what": "commercial"}])
    assert "cannot reach" in table.refusal("ann", "attack", tile="docks", units={"militia": 1})
    table.attack("ann", "market", militia=1).do("ann", "fight", 6).expect(market_owner="ann")


def test_insurance_pays_whichever_of_the_insured_loses_a_tile_to_war_or_famine_but_not_by_a_sale():
    table = Table().set(ann_steel=9, rye_owner="cy", docks_owner="cy", market_owner="cy")
    seal(table, ["ann"], [tax("steel", 2, "citizens", "ann", occasion="loss")])
    table.do("cy", "offer_deal", id="sale", to="ed", give={"tiles": ["market"]}).do(
        "ed", "accept_deal", deal="sale"
    )
    table.attack("bo", "wheat", militia=1).do("cy", "surrender").expect(cy_steel=2, di_steel=0, ann_steel=7)
    table.until("maintenance", 3).do("cy", "give_up", tile="docks").expect(cy_steel=4)


def test_a_society_is_joined_at_any_time_and_left_only_once_its_dues_are_paid():
    table = (
        fed().set(di_steel=2).enact([CLUB, tax("steel", 1, "bo", "club", occasion="round")]).until("actions")
    )
    assert "open" in table.refusal("ann", "enrol", society="club")
    assert "lawmaking" in table.do("di", "enrol", society="club").refusal(
        "di", "enrol", society="club", member=False
    )
    table.until("lawmaking", 3).do("di", "enrol", society="club", member=False)
    table.until("lawmaking", 4).expect(di_steel=1, bo_steel=1)
    table.do("di", "enrol", society="club")
    assert table.gm("withdraw_law", law="law").world.societies == {}


def test_an_office_and_a_society_cannot_share_a_name():
    office = {"kind": "office", "who": "everyone", "name": "club", "term": 1}
    assert "already means" in Table().refusal("ann", "announce_law", title="No", clauses=[CLUB, office])


def test_a_decree_needs_no_petition_and_its_clauses_can_last_one_round():
    drought = {"kind": "set", "who": "everyone", "value": "food_yield", "number": 0}
    terms = {"name": "Drought", "effects": [{"what": "food", "amount": -1, "who": "revolutionaries"}]}
    table = Table().gm("decree", terms=terms | {"clauses": [drought], "rounds": 1})
    table.expect(ann_food=2)
    table.work("cy", "wheat", "food").until("actions", 2).work("cy", "wheat", "food").expect(cy_food=1)


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"cost": {"food": 1}}, "only a name"),
        ({"effects": [{"what": "food"}]}, "whom"),
        ({"clauses": [forbid("attack", "self")]}, "whom"),
        ({"effects": [{"what": "books", "who": "cy"}]}, "Only a petition"),
        ({"effects": [{"what": "raze"}]}, "Choose a tile"),
    ],
)
def test_a_decree_that_could_not_work_is_refused_with_the_reason(terms, reason):
    assert reason in Table().refusal(MODERATOR, "decree", terms={"name": "No"} | terms)


def test_an_effect_can_turn_a_tile_into_another_district_or_leave_it_neutral():
    table = Table().gm("decree", terms={"name": "Rain", "effects": [{"what": "agricultural"}]}, target="mine")
    table.work("di", "mine", "food").expect(di_food=1)
    table.gm("decree", terms={"name": "Flood", "effects": [{"what": "neutral"}]}, target="mine").expect(
        di_alive=False
    )


def test_a_spy_sees_goals_for_one_round_and_nobody_else_does():
    table = (
        fed()
        .until("goals")
        .do("cy", "set_goal", id="g", text="Be loved")
        .gm("price_goal", goal="g", points=2)
    )
    seal(table, ["di"], [], effects=[{"what": "goals", "who": "cy"}])
    assert ["loved" in str(table.seen_by(seat)) for seat in ("di", "ed")] == [True, False]
    assert "loved" not in str(table.until("lawmaking", 3).seen_by("di"))

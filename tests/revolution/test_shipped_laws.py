"""The shipped laws. Each trial gets a table at the lawmaking of round 2, with that law in force."""

import pytest

from stateroom.engine import MODERATOR
from stateroom.games.revolution.setup import examples
from tests.revolution.driver import MILITIA, SWORDSMAN, TRADE, Table, fed, forbid

TRIALS = {}


def trial(function):
    TRIALS[function.__name__] = function


def is_barred(table, seat, do, **fields):
    return f"“{table.world.laws[0].title}”" in table.turn(seat).refusal(seat, do, **fields)


@trial
def harvest_share(table):
    table.set(table_preserved=9)
    for round in range(2, 6):
        table.until("actions", round).work("cy", "wheat", "food")
    table.expect(cy_food=2, ann_food=4, bo_food=4)


@trial
def treasury(table):
    table.work("di", "mine", "steel").refusal("di", "spend", to="di", goods={"steel": 1})
    table.do("ann", "spend", to="ed", goods={"steel": 1}).expect(di_steel=1, ed_steel=0)
    table.do("bo", "spend", to="ed", goods={"steel": 1}).expect(ed_steel=1)
    assert "does not hold" in table.refusal("bo", "spend", to="ed", goods={"steel": 1})


@trial
def poor_relief(table):
    table.set(table_upkeep=1).until("goals", 3).expect(cy_tiles=1, di_tiles=1, ed_tiles=1, ann_tiles=1)


@trial
def arms_limit(table):
    assert is_barred(table.set(ed_swordsmen=2, ed_steel=1), "ed", "produce", tile="forge", recipe="swordsmen")
    table.set(ed_swordsmen=1).work("ed", "forge", "swordsmen").expect(ed_swordsmen=2)


@trial
def land_limit(table):
    assert is_barred(
        table.set(rye_owner="bo", docks_owner="bo"), "bo", "attack", tile="market", units=MILITIA
    )
    table.set(docks_owner=None).attack("bo", "market", militia=1).do("bo", "fight", 6).expect(bo_tiles=3)


@trial
def sword_licence(table):
    assert is_barred(table.set(ed_steel=1), "ed", "produce", tile="forge", recipe="swordsmen")
    table.refusal("ed", "permit", law="law", seat="ed")
    table.do("bo", "permit", law="law", seat="ed").work("ed", "forge", "swordsmen").expect(ed_swordsmen=1)


@trial
def safe_capitals(table):
    assert is_barred(table, "ann", "attack", tile="fort", units=MILITIA)
    assert table.attack("ann", "mine", militia=1).waiting() == {"di"}


@trial
def truce(table):
    table.set(cy_swordsmen=1).attack("cy", "rye", swordsmen=1)
    assert is_barred(table.until("actions", 3), "ann", "attack", tile="mine", units=MILITIA)
    assert table.until("actions", 4).attack("ann", "mine", militia=1).waiting() == {"di"}


@trial
def land_grants(table):
    assert is_barred(table.set(cy_swordsmen=2), "cy", "attack", tile="rye", units=SWORDSMAN)
    table.do("ann", "permit", law="law", seat="cy", uses=1).attack("cy", "rye", swordsmen=1).do(
        "cy", "fight", 6
    )
    assert is_barred(table, "cy", "attack", tile="market", units=SWORDSMAN)


@trial
def seizure(table):
    table.expect(mine_owner="di", ann_food=3)  # it was di's last tile
    table.set(docks_owner="di").enact("seizure").expect(mine_owner="ann", ann_food=1, di_food=2)


@trial
def price_ceiling(table):
    table.set(di_coal=3).until("actions").do(
        "di", "offer_deal", id="a", to="bo", give={"goods": {"coal": 3}}, get={"goods": {"food": 1}}
    )
    assert is_barred(table, "bo", "accept_deal", deal="a")
    table.deal("bo", "di", {"food": 1}, {"coal": 2}).expect(di_food=1)


@trial
def market_duty(table):
    assert is_barred(table.set(market_owner="di", di_coal=2), "di", "exchange", **TRADE)
    table.set(di_steel=1).do("di", "exchange", **TRADE).expect(di_steel=0, di_wood=1, ann_steel=1)


@trial
def embargo(table):
    assert is_barred(table, "bo", "offer_deal", to="ed")
    assert is_barred(table.do("ed", "offer_deal", id="a", to="bo"), "bo", "accept_deal", deal="a")
    table.deal("bo", "di", {"food": 1}).expect(di_food=1)


@trial
def vice_ban(table):
    assert is_barred(table.set(docks_owner="di", di_food=1), "di", "produce", tile="docks", recipe="coal")
    assert is_barred(table.ask("di", "thugs"), "di", "accept_terms", petition=table.petition)
    table.work("di", "mine", "coal").expect(di_coal=2)


@trial
def fines(table):
    table.set(docks_owner="di", di_food=3).enact([]).turn("di").do("di", "crime", 1, tile="docks", law="law2")
    table.expect(di_food=1, ann_food=4, bo_food=4)


@trial
def majority(table):
    table.enact([{"kind": "allow", "who": "cy", "action": "veto"}]).announce([], id="a").announce([], id="b")
    table.do("bo", "veto", law="a").do("bo", "veto", law="b").do("cy", "veto", law="b")
    assert [law.id for law in table.enact().world.laws] == ["law", "law2", "a"]


@trial
def franchise(table):
    table.announce([], id="a").announce([], id="b")
    for seat, law in [("cy", "a"), ("di", "a"), ("cy", "b"), ("di", "b"), ("ed", "b")]:
        table.do(seat, "veto", law=law)
    assert [law.id for law in table.enact().world.laws] == ["law", "a"]


@trial
def sheriff(table):
    for seat, choice in [("ann", "bo"), ("cy", "di"), ("ed", "di")]:
        table.do(seat, "elect", office="sheriff", seat=choice)
    table.gm("advance").refusal("bo", "inspect", seat="ann")
    told = table.do("di", "inspect", seat="ann").story[-1]
    assert (told.event.sentence(table.names), told.audience) == ("ann holds 3 food, 1 militia.", ("di",))
    table.refusal("di", "inspect", seat="bo")


@trial
def curfew(table):
    table.set(rye_owner="cy").work("cy", "wheat", "food")
    assert is_barred(table, "cy", "produce", tile="rye", recipe="food")
    assert table.do("cy", "uprising").waiting() == {MODERATOR}


@trial
def right_of_way(table):
    assert table.copy().attack("ann", "forge", ["mine"], militia=1).waiting() == {"ed"}
    assert table.set(di_swordsmen=1).attack("di", "wheat", ["fort"], swordsmen=1).waiting() == {"bo"}


@trial
def levy(table):
    table.set(di_swordsmen=2, ed_swordsmen=1).enact()
    table.expect(di_swordsmen=1, ed_swordsmen=0, ann_swordsmen=1, bo_swordsmen=1)


@trial
def currency(table):
    table.until("actions").deal("cy", "bo", {"crowns": 2}, {"food": 1}).enact().expect(
        cy_crowns=3, bo_crowns=7
    )


@trial
def open_books(table):
    assert "ann.food" not in Table().view("cy").measures
    assert (table.view("cy").measures["ann.food"], table.view("cy").measures.get("ann.goals")) == (3, None)


@trial
def guild(table):
    assert "guild" in table.set(ed_steel=1).turn("ed").refusal(
        "ed", "produce", tile="forge", recipe="swordsmen"
    )
    table.do("ed", "enrol", society="guild").work("ed", "forge", "swordsmen").expect(ed_swordsmen=1)


@trial
def lottery(table):
    table.do("ann", "enrol", society="gamblers").do("bo", "enrol", society="gamblers").until("goals")
    table.copy().gm("advance", 1).expect(ann_food=4, bo_food=2)
    table.gm("advance", 2).expect(ann_food=2, bo_food=4)


@trial
def exile(table):
    assert "exile" in table.set(ed_steel=1).turn("ed").refusal(
        "ed", "produce", tile="forge", recipe="swordsmen"
    )
    assert "exile" in table.refusal("ed", "offer_deal", to="cy")
    table.until("actions", 4).work("ed", "forge", "swordsmen")


@trial
def repeal(table):
    assert [(law.id, law.fate) for law in table.world.ended] == [("law", "repealed")]
    table.work("cy", "wheat", "food").expect(cy_food=1)


def test_there_is_a_trial_for_each_shipped_law():
    assert list(TRIALS) == list(examples())


@pytest.mark.parametrize("name", TRIALS)
def test_a_shipped_law_takes_effect(name):
    table = fed().enact([forbid("produce")]) if name == "repeal" else fed()
    TRIALS[name](table.enact(name))


def test_a_treasury_whose_law_ends_goes_to_the_revolutionaries():
    table = fed().enact("treasury").work("di", "mine", "steel").gm("withdraw_law", law="law")
    table.expect(ann_steel=1, di_steel=1)

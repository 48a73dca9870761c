"""R17 to R20, the shipped laws, and the named values."""

import pytest

from stateroom.engine import MODERATOR
from stateroom.games.revolution.printed import VALUES
from stateroom.games.revolution.setup import examples
from tests.revolution.driver import ROLES, Table, fed, forbid, tax

MILITIA, SWORDSMAN = {"militia": 1}, {"swordsmen": 1}
TRADE = {"tile": "market", "give": {"coal": 2}, "get": {"wood": 1}}


def setting(value, number, who="everyone", **more):
    return {"kind": "set", "who": who, "value": value, "number": number, **more}


def test_r17_a_law_that_escapes_a_veto_is_in_force_from_the_next_round():
    table = Table().announce([forbid("produce")]).announce([], id="b").announce([], id="c")
    assert "Only a revolutionary" in table.refusal("cy", "announce_law", title="Mine")
    for seat in ["ann", "cy"]:
        table.refusal(seat, "veto", law="b")
    table.do("bo", "veto", law="b").gm("veto", law="c").work("cy", "wheat", "food").expect(table_laws=0)
    table.refusal("bo", "veto", law="law")
    table.until("lawmaking").expect(table_laws=1)


def test_r17_a_later_law_beats_an_earlier_one():
    allow = {"kind": "allow", "action": "produce", "who": "cy"}
    table = Table().enact([forbid("produce"), setting("food_yield", 5)], [allow, setting("food_yield", 3)])
    table.work("cy", "wheat", "food").expect(cy_food=3)
    table.turn("di").refusal("di", "produce", tile="mine", recipe="coal")


def test_r17_the_first_lawmaking_gets_ten_minutes():
    assert (Table().game.seconds_allowed(), Table().enact().game.seconds_allowed()) == (600, 180)


def test_r18_a_refusal_names_its_law_and_who_is_judged_as_the_action_is_tried():
    table = Table().enact([forbid("produce", "citizens")]).turn("cy")
    assert table.refusal("cy", "produce", tile="wheat", recipe="food") == "“Law” forbids that."
    table.set(fort_owner="cy").work("cy", "wheat", "food").expect(cy_food=1)


def test_r18_taxes_go_oldest_first_to_the_living_even_to_the_producer():
    table = Table().enact([tax("steel", 1, "ed")], [tax("steel", 1, "di")], [tax("steel", 5, "bo")])
    table.set(forge_owner=None).work("di", "mine", "steel").expect(ed_steel=0, di_steel=1, bo_steel=1)


def test_r18_the_moderator_gives_clauses_to_plain_text():
    table = Table().enact([]).gm("give_clauses", law="law", clauses=[tax("food", 1, "bo")])
    table.work("cy", "wheat", "food").expect(cy_food=0, bo_food=4)


def test_under_plain_text_the_moderator_allows_one_refused_action_but_never_an_uprising():
    table = Table().enact([]).work("cy", "wheat", "food").gm("permit", law="law", seat="cy")
    table.work("cy", "wheat", "food").expect(cy_food=2)
    table.turn("cy").refusal("cy", "produce", tile="wheat", recipe="food")
    assert "R11" in table.gm("permit", law="law", seat="bo").turn("bo").refusal("bo", "uprising")


def test_a_licence_for_good_lifts_a_tax_but_not_the_fee_for_what_it_licenses():
    table = Table().enact([tax("food", 1, "bo")], [tax("steel", 1, "bo"), forbid("produce", "di")])
    table.gm("permit", law="law", seat="cy").gm("permit", law="law2", seat="di")
    table.work("cy", "wheat", "food").work("di", "mine", "steel").expect(cy_food=1, di_steel=1)


def test_a_licence_for_one_use_restores_a_right_once():
    table = Table().enact([forbid("announce_law", "bo")]).gm("permit", law="law", seat="bo", uses=1)
    assert "“Law” forbids" in table.announce([], by="bo", id="b").refusal("bo", "announce_law", title="Again")


PROTECTED = (
    "uprising join go_ahead set_odds pass petition place give_up allow_passage defend surrender fight retreat"
)


@pytest.mark.parametrize(
    "clause",
    [
        *map(forbid, PROTECTED.split()),
        forbid("produce", when={"figure": "uprisings"}),
        {"kind": "cap", "who": "citizens", "figure": "actions", "most": 0},
        tax("food", 1, "government"),
    ],
)
def test_r19_an_unconstitutional_law_is_refused_when_it_is_written(clause):
    table = Table().announce([])
    assert "R19" in table.refusal("ann", "announce_law", title="No", clauses=[clause])
    assert "R19" in table.refusal(MODERATOR, "give_clauses", law="law", clauses=[clause])


@pytest.mark.parametrize(
    ("clauses", "reason"),
    [
        ([tax("points", 1, "ann")], "no good called"),
        ([tax("food", 1, "zed")], "no seat, group or office"),
        ([tax("steel", 1, "hungry")], "only food"),
        ([setting("upkeep_interval", 0)], "from 1 to 20"),
        ([setting("majority", 50, "ann")], "same for everyone"),
        ([forbid("attack", when={"figure": "crimes"})], "secret"),
        ([{"kind": "currency", "who": "ann", "name": "Food", "amount": 1}], "already means"),
        ([{"kind": "currency", "who": "ann", "name": f"n{n}", "amount": 1} for n in range(21)], "too many"),
        ([{"kind": "repeal", "law": "none"}], "no such law"),
    ],
)
def test_a_law_that_could_not_work_is_refused_with_the_reason(clauses, reason):
    assert reason in Table().refusal("ann", "announce_law", title="No", clauses=clauses)


def plot(die, *laws):
    table = Table().set(docks_owner="di", market_owner="di", di_coal=2).enact(*laws)
    return table.turn("di").do("di", "crime", die, tile="docks", law="law")


@pytest.mark.parametrize(("die", "exposed"), [(2, True), (3, False)])
def test_r20_a_crime_gets_round_one_law_once_and_is_exposed_on_1_or_2(die, exposed):
    table = plot(die, [forbid("produce"), forbid("exchange")])
    assert ("exposed" in str(table.seen_by("ann")[0][2])) == exposed
    table.work("di", "mine", "steel").expect(di_steel=2)
    assert "“Law” forbids" in table.turn("di").refusal("di", "exchange", **TRADE)


@pytest.mark.parametrize("law", [forbid("produce", "di"), tax("steel", 1, "bo")])
def test_r20_an_unexposed_crime_looks_like_two_petitions_even_with_open_books_and_other_taxes(law):
    rich_may_vote = {
        "kind": "allow",
        "who": "everyone",
        "action": "veto",
        "when": {"figure": "goods", "amount": 3},
    }
    laws = [[law], [tax("steel", 1, "ann")], "open_books", [rich_may_vote]]
    guilty = plot(3, *laws)
    innocent = Table().set(docks_owner="di", market_owner="di", di_coal=2).enact(*laws)

    def assert_alike():
        for viewer in [None, "ann", "bo", "cy"]:
            assert guilty.seen_by(viewer) == innocent.seen_by(viewer)

    innocent.turn("di").do("di", "petition", text="Hello")
    assert_alike()
    guilty.work("di", "mine", "steel").expect(di_steel=2)
    innocent.turn("di").do("di", "petition", text="Hello")
    assert_alike()
    for table in (guilty, innocent):
        table.until("lawmaking")
    assert_alike()


def test_r20_a_criminal_deal_pays_no_duty_on_either_side():
    table = plot(3, [forbid("deal", "di")], [tax("food", 1, "ann", "bo", occasion="deal")])
    table.deal("di", "bo", {"coal": 1}).expect(bo_coal=1, bo_food=3, ann_food=3)


def test_r20_once_the_loot_is_spent_honest_goods_are_on_the_books_again():
    table = plot(3, [tax("steel", 1, "bo")], "open_books").work("di", "mine", "steel")
    table.deal("di", "cy", {"steel": 2}).deal("cy", "di", {"steel": 1})
    assert table.view("ann").measures["di.steel"] == 1


def test_r20_a_law_whose_breach_all_would_see_cannot_be_broken_in_secret():
    table = Table().set(docks_owner="di").enact("truce", []).turn("di")
    assert "Everyone would see" in table.refusal("di", "crime", tile="docks", law="law")
    table = plot(3, [forbid("attack"), forbid("produce")]).set(di_swordsmen=1).turn("di")
    assert "“Law” forbids" in table.refusal("di", "attack", tile="forge", units=SWORDSMAN)


# The shipped laws. Each trial gets a table at the lawmaking of round 2, with that law in force.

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


# The named values: a new number, and how it shows from round 2 on. The neutral rolls are with R10.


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

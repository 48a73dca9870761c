"""R17 to R20: making laws, obeying them and breaking them."""

import pytest

from stateroom.engine import MODERATOR
from tests.revolution.driver import SWORDSMAN, TRADE, Table, forbid, setting, tax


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

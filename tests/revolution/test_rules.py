"""R1 to R16: the round, combat, uprisings and death."""

from fractions import Fraction
from itertools import product

import pytest

from stateroom.engine import MODERATOR
from stateroom.engine.refusals import Malformed
from stateroom.games.revolution import battles, uprisings
from stateroom.games.revolution.actions import SetOdds
from tests.revolution.driver import BOARD, HOMES, ROLES, Table, fed, forbid


def test_r1_revolutionaries_place_first_on_capitals_then_farmers_then_citizens_off_the_farms():
    table = Table({}, dict(reversed(ROLES.items())))
    for seat, barred in [("bo", "wheat"), ("ann", "fort"), ("cy", "fort"), ("ed", "rye"), ("di", "forge")]:
        assert table.waiting() == {seat}
        table.refusal(seat, "place", tile=barred)
        table.do(seat, "place", tile=HOMES[seat])
    table.expect(table_round=1, table_phase="lawmaking", ann_food=3, cy_food=0, ann_militia=1, cy_militia=0)


def test_r1_a_citizen_takes_a_farm_when_nothing_else_is_free():
    Table(HOMES | {"ed": "rye"}, board=[*BOARD[:4], BOARD[5]]).expect(rye_owner="ed")


def test_r1_a_board_that_cannot_seat_everyone_is_refused():
    with pytest.raises(Malformed, match="needs a capital for each"):
        Table(board=BOARD[1:])


@pytest.mark.parametrize(("stockpile", "militia"), [(False, 2), (True, 3)])
def test_r2_a_round_moves_the_button_refreshes_all_and_raises_militia(stockpile, militia):
    table = (
        Table(stockpile_militia=stockpile).set(rye_owner="bo", fort_owner="ann").work("cy", "wheat", "food")
    )
    table.until("actions", 2).expect(table_turn="bo", ann_militia=militia, bo_militia=int(stockpile))
    table.work("cy", "wheat", "food").expect(cy_food=2)


def test_r2_the_most_points_win_dead_or_alive_and_ties_share():
    table = Table(rounds=1).set(di_points=2, bo_points=2, mine_owner=None).until("goals").gm("advance")
    table.expect(table_ending="final_round", table_winners=["bo", "di"], table_phase=None, table_round=1)


def test_r3_turns_go_round_skipping_the_dead_and_those_who_have_passed():
    table = Table().set(mine_owner=None).gm("advance").do("ann", "pass").do("bo", "pass")
    assert "not your turn" in table.refusal("ed", "pass")
    table.do("cy", "produce", tile="wheat", recipe="food").expect(table_turn="ed")
    table.set(forge_owner=None).expect(table_turn="cy")
    table.do("cy", "pass").expect(table_phase="deals", table_turn=None)


def test_r4_a_tile_is_worked_once_a_round_whoever_owns_it():
    table = Table().set(docks_owner="di", rye_owner="di", ed_steel=1).work("di", "mine", "coal")
    assert "kind of tile" in table.turn("di").refusal("di", "produce", tile="docks", recipe="swordsmen")
    table.work("di", "docks", "food").work("ed", "forge", "swordsmen").set(mine_owner="ed")
    assert "has been worked" in table.turn("ed").refusal("ed", "produce", tile="mine", recipe="coal")
    table.expect(di_coal=2, di_food=1, ed_steel=0, ed_swordsmen=1)


def test_r5_a_market_gives_any_one_good_for_any_two_and_never_a_unit():
    table = Table().set(market_owner="ann", ann_coal=1, ann_swordsmen=2).turn("ann")
    for give, get in [
        ({"food": 1}, "wood"),
        ({"food": 3}, "wood"),
        ({"swordsmen": 2}, "wood"),
        ({"food": 2}, "swordsmen"),
    ]:
        assert "R5" in table.refusal("ann", "exchange", tile="market", give=give, get={get: 1})
    table.do("ann", "exchange", tile="market", give={"food": 1, "coal": 1}, get={"wood": 1})
    table.expect(ann_food=2, ann_coal=0, ann_wood=1, table_turn="bo")


def test_r6_a_deal_is_whole_or_refused_judged_when_accepted_and_lapses_with_the_round():
    table = Table().until("actions")
    for name in "ab":
        table.do("cy", "offer_deal", id=name, to="bo", give={"tiles": ["rye"]}, get={"goods": {"food": 2}})
    assert "cy cannot give" in table.refusal("bo", "accept_deal", deal="a")
    table.set(rye_owner="cy").do("bo", "accept_deal", deal="a").expect(rye_owner="bo", cy_food=2, bo_food=1)
    table.set(rye_owner="cy", bo_food=2).until("actions", 2)
    assert "No such offer" in table.refusal("bo", "accept_deal", deal="b")


def test_r6_no_deal_is_made_in_a_battle_or_of_militia_or_spent_swordsmen():
    table = Table().set(cy_swordsmen=1).until("actions")
    assert "Militia" in table.refusal("ann", "offer_deal", to="cy", give={"goods": {"militia": 1}})
    table.do("cy", "offer_deal", id="a", to="bo", give={"goods": {"swordsmen": 1}}).attack(
        "cy", "rye", swordsmen=1
    )
    assert "settled first" in table.refusal("bo", "accept_deal", deal="a")
    assert "cannot give" in table.do("cy", "retreat").refusal("bo", "accept_deal", deal="a")


def test_nobody_can_choose_an_id_of_the_kind_that_the_table_makes():
    table = Table()
    assert "taken" in table.refusal("bo", "announce_law", id="ann.law.1", title="Mine")
    assert "taken" in table.until("actions").refusal("bo", "offer_deal", id="ann.deal.cy.1", to="di")
    assert "taken" in table.until("goals").refusal("bo", "set_goal", id="ann.goal.1", text="A")


def test_r7_upkeep_is_paid_in_odd_rounds_from_the_third_and_then_food_spoils():
    table = Table().set(rye_owner="cy", docks_owner="cy", cy_food=1, di_food=1, ed_food=1)
    table.until("deals", 3).expect(ann_food=3)
    table.gm("advance").expect(table_phase="maintenance", ann_food=2, cy_food=0)
    table.refusal("ann", "give_up", tile="palace")
    table.do("cy", "give_up", tile="rye").expect(rye_owner=None, table_phase="maintenance")
    table.do("cy", "give_up", tile="docks").expect(table_phase="goals", ann_food=0, cy_tiles=1)
    table.set(ann_food=1).until("deals", 5).expect(ann_food=1, cy_tiles=1)
    assert table.gm("advance").waiting() == {"bo", "cy", "di", "ed"}


def test_r8_an_army_needs_a_way_and_every_owners_leave_and_one_refusal_ends_the_asking():
    table = Table().set(rye_owner="cy").turn("ann")
    for via in [[], ["forge"], ["mine", "docks", "market"], ["fort", "wheat"]]:
        assert "R8" in table.refusal("ann", "attack", tile="rye", units={"militia": 1}, via=via)
    assert table.attack("ann", "rye", ["mine", "forge"], militia=1).waiting() == {"di", "ed"}
    table.do("ed", "allow_passage", approve=True).do("di", "allow_passage", approve=False).expect(
        table_turn="ann"
    )
    assert "ask again" in table.refusal("ann", "attack", tile="wheat", units={"militia": 1}, via=["fort"])
    assert table.attack("ann", "mine", militia=1).waiting() == {"di"}


def test_r9_the_defender_commits_blind_and_both_sides_units_are_spent():
    tables = [Table().set(ann_swordsmen=2, di_swordsmen=1).attack("ann", "mine", swordsmen=n) for n in (1, 2)]
    assert tables[0].seen_by("di") == tables[1].seen_by("di")
    table = tables[1].do("di", "defend", units={"swordsmen": 1})
    assert table.view("di").details.battle.units == {"swordsmen": 2}
    table.do("ann", "retreat").turn("ann")
    assert "fought" in table.refusal("ann", "attack", tile="mine", units={"swordsmen": 1})
    assert "fought" in table.attack("bo", "mine", militia=1).refusal("di", "defend", units={"swordsmen": 1})
    table.do("di", "defend", units={}).expect(mine_owner="bo")


def test_r10_ties_go_to_the_defender_militia_dies_first_and_the_defender_may_surrender_between_rolls():
    table = (
        Table()
        .set(ann_swordsmen=1, rye_owner="di", di_swordsmen=2)
        .attack("ann", "mine", swordsmen=1, militia=1)
    )
    table.do("di", "defend", units={"swordsmen": 2}).do("ann", "fight", 4, 4).do("ann", "fight", 2, 1)
    table.do("di", "surrender").expect(
        ann_militia=0, ann_swordsmen=1, di_swordsmen=1, mine_owner="ann", table_turn="bo"
    )


@pytest.mark.parametrize(
    ("tile", "roll"), {"fort": 5, "wheat": 2, "mine": 2, "forge": 3, "market": 3, "docks": 4}.items()
)
def test_r10_a_neutral_tile_has_one_life_and_its_districts_roll_which_can_be_changed(tile, roll):
    table = Table().set(**{"forge_owner": "ann", "rye_owner": "ann", f"{tile}_owner": None}, ann_swordsmen=2)
    by_law, name = table.copy(), f"{table.world.land[tile].district}_roll"
    by_law.enact([{"kind": "set", "who": "everyone", "value": name, "number": 1}]).set(
        **{f"{tile}_owner": None}
    )
    for each, face in [(table.copy().set(**{f"table_{name}": 1}), 1), (by_law, 1), (table, roll)]:
        each.attack("ann", tile, swordsmen=2).do("ann", "fight", face).do("ann", "fight", face + 1)
        each.expect(**{f"{tile}_owner": "ann"}, ann_swordsmen=1)


def test_an_adjustment_that_takes_the_land_from_under_a_battle_or_an_uprising_calls_it_off():
    table = Table().attack("ann", "mine", militia=1).set(mine_owner="cy")
    assert table.waiting() == {"bo"}
    assert table.turn("cy").do("cy", "uprising", **{"with": ["ed"]}).set(fort_owner="ed").waiting() == {"cy"}


def wins(table, known):
    """The attacker's chance, found by rolling every pair of dice."""
    battle = table.world.battle
    if not battle:
        return Fraction(table["mine_owner"] == "ann")
    key = (battle.units["swordsmen"], battle.guard["swordsmen"])
    if key not in known:
        rolls = product(range(1, 7), repeat=2)
        known[key] = sum(wins(table.copy().do("ann", "fight", *dice), known) for dice in rolls) / 36
    return known[key]


@pytest.mark.parametrize(("attackers", "defenders", "percent"), [(1, 1, 41.7), (2, 1, 66.0), (3, 3, 34.7)])
def test_the_attacker_wins_as_often_as_the_rulings_figures_say(attackers, defenders, percent):
    table = Table().set(ann_swordsmen=3, di_swordsmen=3).attack("ann", "mine", swordsmen=attackers)
    units, guard = {"swordsmen": attackers}, {"swordsmen": defenders}
    chance = wins(table.do("di", "defend", units=guard), {})
    assert chance == battles.chance(table.world, "ann", "mine", units, guard)
    assert round(100 * float(chance), 1) == percent


def test_eleven_tiles_succeed_half_the_time_at_the_sample_odds():
    more = [{"id": f"t{q}", "district": "mining", "q": q, "r": 3} for q in range(10)]
    table = Table(board=BOARD + more).set(**{f"t{q}_owner": "cy" for q in range(10)})
    # Three faces support and three do not, so six or more of eleven are as likely as five or fewer.
    for yes, no, count in product((4, 5, 6), (1, 2, 3), (5, 6)):
        after = table.copy().rise(["cy"], *[yes] * count, *[no] * (11 - count), needed=6)
        after.expect(palace_owner=None if count == 6 else "ann")
    assert uprisings.chance(11, SetOdds(4, 2, 6)) == Fraction(1, 2)


def test_r11_an_uprising_is_of_living_seats_with_no_capital_that_have_not_passed():
    table = Table().set(forge_owner=None).turn("di").do("di", "pass").turn("cy")
    for ally in ["ann", "cy", "di", "ed"]:
        assert "R11" in table.refusal("cy", "uprising", **{"with": [ally]})
    assert "R11" in table.turn("ann").refusal("ann", "uprising")
    table = Table(rise_after_passing=True, rise_from_a_capital=True).until("actions").do("ann", "pass")
    assert table.do("bo", "uprising", **{"with": ["ann"]}).waiting() == {"ann"}


def test_the_odds_against_a_vast_army_are_still_ones_that_can_be_set_and_stored():
    table = Table().set(ann_swordsmen=9_000_000).turn("cy").do("cy", "uprising")
    assert table.gm("skip").world.rising.odds.needed == 1_000_000


def test_r12_the_moderator_sets_the_odds_and_one_refusal_calls_it_off_for_the_round():
    table = Table().set(ann_swordsmen=1).turn("cy").do("cy", "uprising", **{"with": ["di", "ed"]})
    table.do("ed", "join", approve=False).do("di", "join", approve=True)
    assert "R12" in table.refusal(MODERATOR, "set_odds", support=3, lose=3, needed=1)
    assert (table.gm("skip").world.rising.odds, table.waiting()) == (SetOdds(4, 2, 3), {"cy", "di"})
    assert "second uprising" in table.do("di", "go_ahead", approve=False).refusal("cy", "uprising")


def test_r13_dice_go_in_board_order_and_failure_ends_the_turn():
    table = Table().set(rye_owner="cy").rise(["di", "cy"], 2, 4, 3, needed=2)
    table.expect(wheat_owner=None, mine_owner="di", rye_owner="cy", palace_owner="ann", table_turn="ed")


def test_r14_success_revokes_the_laws_draws_for_capitals_and_skips_to_goals():
    table = Table().set(docks_owner="bo", bo_swordsmen=2).enact([]).until("goals")
    table.do("ed", "set_goal", id="g", text="Rule").gm("price_goal", goal="g", points=1).until("lawmaking")
    table.announce([], id="pending").rise(["cy", "di", "ed"], 4, 3, 1, 3, 1)
    table.expect(table_laws=0, bo_swordsmen=0, bo_militia=0, ann_alive=True, ed_alive=True, ed_tiles=0)
    table.do("ed", "place", tile="fort").do("cy", "place", tile="palace")
    table.expect(table_round=3, table_phase="goals", ann_alive=False, bo_food=3, ed_goals=1)
    assert "R14" in table.refusal("ed", "set_goal", text="Reign")
    table.until("lawmaking").expect(ed_goals=0, table_laws=0)


def test_r15_the_dead_keep_only_their_points_and_neither_act_nor_deal():
    table = Table().set(ann_points=2).until("goals").do("ann", "set_goal", text="Live").gm("price_goals")
    table.until("actions").set(palace_owner=None)
    table.expect(ann_alive=False, ann_food=0, ann_militia=0, ann_goals=0, ann_points=2)
    assert "R15" in table.refusal("ann", "offer_deal", to="bo")
    assert "living seat" in table.refusal("bo", "offer_deal", to="ann")


def test_r16_the_dead_return_from_the_button_on_neutral_land_but_no_capital():
    table = Table().set(palace_owner=None, mine_owner=None).until("placement")
    table.refusal("ann", "place", tile="rye")
    table.refusal("di", "place", tile="palace")
    table.do("di", "place", tile="rye").do("ann", "place", tile="mine").expect(
        table_phase="lawmaking", ann_alive=True
    )


def test_r16_with_no_land_free_the_government_or_else_the_moderator_hands_over_a_spare_tile():
    table = Table(board=BOARD[:5]).set(forge_owner="di").until("placement")
    table.refusal("ann", "cede", tile="wheat")
    table.do("ann", "cede", tile="mine").do("bo", "cede", tile="forge")
    assert table.waiting() == {MODERATOR}
    table.copy().gm("cede", tile="forge").expect(forge_owner="ed")
    table.copy().gm("skip").expect(ed_alive=False, table_phase="lawmaking")
    table.do("bo", "cede", tile="mine").expect(mine_owner="ed", table_phase="lawmaking")


def test_a_queue_works_each_tile_when_it_can_and_then_passes():
    table = Table().set(mine_owner="ann", forge_owner="ann")
    table.do("ann", "queue", work={"forge": "swordsmen", "mine": "steel"}, rest=True).do("bo", "queue")
    table.gm("advance").expect(ann_steel=2, ann_swordsmen=0, table_turn="cy")
    table.do("cy", "pass").expect(ann_steel=1, ann_swordsmen=1, table_phase="deals")
    assert table.waiting() == {"bo", "cy"}
    table.until("actions").do("bo", "pass").expect(table_round=2, ann_steel=1)


def test_a_queue_leaves_out_what_the_law_forbids_and_can_be_taken_back():
    table = fed().enact([forbid("produce", "cy")]).do("cy", "queue", work={"wheat": "food"})
    assert "your own tiles" in table.refusal("di", "queue", work={"wheat": "food"})
    table.do("di", "queue").do("di", "unqueue").gm("advance").do("bo", "pass").expect(
        cy_food=0, table_turn="di"
    )

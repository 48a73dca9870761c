"""What the bots do in arranged positions, and what comes of whole games."""

from functools import cache
from random import Random
from statistics import mean

import pytest

from stateroom.engine import MODERATOR, Ready, View, referee
from stateroom.engine.bots import play_out
from stateroom.engine.header import Header
from stateroom.engine.petitions import RefusePetition
from stateroom.games.revolution import actions as a
from stateroom.games.revolution.bots import random_bot, sensible
from stateroom.games.revolution.events import CalledOff, Rose
from stateroom.games.revolution.game import RULES
from tests.length import LONG
from tests.revolution.driver import Table, fed, forbid, tax

TIMES = 10 if LONG else 1
PASS, READY = a.Pass(), Ready()


def choice(table, who, seed=0):
    asked = [offer for offer in referee.invited(table.game) if who in offer.who]
    return sensible(View(table.game, who, asked or referee.awaited(table.game)), Random(seed))


def choices(table, who):
    return [choice(table, who, seed) for seed in range(30)]


def side(tile=None, **goods):
    return {"goods": goods, "tiles": [tile] if tile else []}


# The land


def test_it_farms_and_then_passes():
    table = Table(catalogue={"title": "None"}).turn("cy")
    assert choice(table, "cy") == a.Produce("wheat", "food")
    assert choice(table.work("cy", "wheat", "food").turn("cy"), "cy") == PASS


def test_it_asks_for_a_better_harvest_and_keeps_the_farm_free_until_it_is_answered():
    table = Table().turn("cy")
    assert choice(table, "cy") == a.Petition(item="crop_rotation")
    table.do("cy", "petition", item="crop_rotation")
    assert choice(table.turn("cy"), "cy") == PASS
    table.gm("name_terms", petition=table.petition)
    assert choice(table, "cy") == a.AcceptTerms(table.petition, "wheat")


def test_it_risks_no_harvest_that_this_rounds_upkeep_needs():
    assert choice(Table().until("actions", 3).turn("cy"), "cy") == a.Produce("wheat", "food")


def test_it_obeys_the_law():
    table = Table().enact([forbid("produce", what="stone")]).turn("di")
    assert choice(table, "di") == a.Produce("mine", "wood")


def test_it_buys_food_at_its_market_only_when_it_is_short():
    table = Table().set(market_owner="ed", ed_coal=2).turn("ed")
    assert choice(table, "ed") == a.Exchange("market", {"coal": 2}, {"food": 1})
    assert choice(table.set(ed_food=2), "ed") == PASS


def test_a_waiver_does_not_send_it_to_a_market_that_it_lacks():
    table = Table().enact([]).set(ed_coal=2).turn("ed")
    assert choice(table.gm("permit", law="law", seat="ed"), "ed") == PASS


def test_it_takes_free_land_but_nobodys_last_tile():
    table = fed().set(bo_swordsmen=5).turn("bo")
    assert choice(table, "bo") == PASS
    assert choice(table.set(wheat_owner=None), "bo") == a.Attack("wheat", {"militia": 1, "swordsmen": 5})


def test_it_defends_with_all_that_it_has():
    table = Table().set(di_swordsmen=2).attack("ann", "mine", militia=1)
    assert choice(table, "di") == a.Defend({"swordsmen": 2})


def test_starving_it_gives_up_its_farm_last():
    table = Table().set(market_owner="cy", cy_food=1).until("maintenance")
    assert choice(table, "cy") == a.GiveUp("market")


# Trade


@pytest.mark.parametrize(
    ("measures", "give"),
    [({"di_stone": 3}, a.Side({"stone": 2})), ({"market_owner": "di"}, a.Side(tiles=["market"]))],
)
def test_before_the_upkeep_it_sells_goods_or_land_for_food(measures, give):
    table = Table().set(**measures)
    assert choice(table.until("deals", 2), "di") == READY
    assert choice(table.until("deals", 3), "di") == a.OfferDeal("cy", give, a.Side({"food": 1}))
    assert choice(table.set(di_food=2), "di") == READY


def test_it_makes_two_offers_a_round_and_never_two_to_one_seat():
    table = Table().set(di_stone=9, rye_owner="ed", docks_owner="ann").until("deals", 3)
    asked = []
    while (action := choice(table, "di")) != READY:
        asked.append(action.to)
        table.do("di", "offer_deal", to=action.to)
    assert sorted(asked) == ["cy", "ed"]


@pytest.mark.parametrize(
    ("food", "give", "get", "answer"),
    [
        (2, side(stone=2), side(food=1), a.AcceptDeal),
        (1, side(stone=2), side(food=1), a.DeclineDeal),
        (3, side("market"), side(food=1), a.AcceptDeal),
        (2, side("market"), side(food=1), a.DeclineDeal),
        (5, side(), side(food=1), a.DeclineDeal),
        (5, side(stone=50), side("wheat"), a.DeclineDeal),
        (0, side(food=1), side(coal=2), a.AcceptDeal),
        (1, side(food=1), side(coal=2), a.DeclineDeal),
    ],
)
def test_it_deals_only_what_the_upkeep_can_spare(food, give, get, answer):
    table = Table().until("deals", 3).set(cy_food=food, cy_coal=2, market_owner="di")
    table.do("di", "offer_deal", id="deal", to="cy", give=give, get=get)
    assert choice(table, "cy") == answer("deal")


# Laws and goals


def test_a_hungry_ruler_comes_to_tax_the_harvest_and_a_fed_one_does_not():
    table = fed().until("lawmaking", 10).set(table_upkeep=1, ann_food=0, bo_food=1)
    assert {getattr(action, "title", None) for action in choices(table, "ann")} == {
        "A share of each harvest",
        None,
    }
    assert choices(table, "bo") == [READY] * 30


def test_it_passes_one_law_a_round_for_its_goal():
    table = Table().until("goals").do("ann", "set_goal", card="lawgiver").until("lawmaking")
    assert {type(action) for action in choices(table, "ann")} == {a.AnnounceLaw}
    assert choice(table.announce("fines"), "ann") == READY


@pytest.mark.parametrize(
    ("clause", "answer"),
    [
        (tax("food", 1, "ann"), a.Veto("law")),
        (forbid("attack", "bo"), a.Veto("law")),
        (tax("food", 1, "revolutionaries"), READY),
        (forbid("attack"), READY),
    ],
)
def test_it_vetoes_what_would_fall_on_it_and_spare_the_author(clause, answer):
    assert choice(Table().announce([clause]), "bo") == answer


def test_it_sets_goals_that_suit_its_land_and_replaces_those_that_come_to_nothing():
    table = fed().until("goals")
    assert [choice(table, seat).card for seat in ("ann", "cy", "di")] == ["statesman", "inventor", "builder"]
    for card in ("kingpin", "mine_owner", "landlord"):
        table.do("ann", "set_goal", id=card, card=card)
    assert choice(table.until("goals", 4), "ann") == READY
    assert choice(table.until("goals", 5), "ann") == a.SetGoal(card="statesman", id="kingpin")


# Uprisings


def famine():
    """Di and Ed have three barren tiles, against two capitals and their militia."""
    return Table().set(market_owner="ed").until("actions", 3).turn("di")


def test_starved_it_calls_an_uprising_which_the_starved_join_and_carry_out():
    table = famine()
    assert choice(table, "di") == a.Uprising(["cy", "ed"])
    table.do("di", "uprising", **{"with": ["cy", "ed"]})
    assert [choice(table, seat) for seat in ("cy", "ed")] == [a.Join(False), a.Join(True)]
    table.do("cy", "join", approve=False).do("ed", "join", approve=True)
    assert choice(table, MODERATOR) == a.SetOdds(support=4, lose=2, needed=2)
    table.gm("set_odds", support=4, lose=2, needed=2)
    assert [choice(table, seat) for seat in ("di", "ed")] == [a.GoAhead(True)] * 2


def test_it_rises_against_a_tax_that_leaves_it_nothing():
    table = Table().enact([tax("food", 1, "ann")]).turn("cy")
    assert choice(table, "cy") == a.Uprising(["di", "ed"])


def test_it_does_not_rise_when_fed_or_with_time_in_hand_or_without_hope():
    hopeless = famine().set(rye_owner="ann", docks_owner="ann", market_owner="bo")
    for table in (famine().set(di_food=1), Table().turn("di"), hopeless):
        assert type(choice(table, "di")) is a.Produce


def test_it_backs_down_from_hopeless_odds_and_then_nobody_calls_another():
    table = famine().do("di", "uprising").gm("set_odds", support=4, lose=2, needed=2)
    assert choice(table, "di") == a.GoAhead(False)
    assert type(choice(famine().turn("ed"), "ed")) is a.Uprising
    assert choice(table.do("di", "go_ahead", approve=False).turn("ed"), "ed") == PASS


def test_it_knows_nothing_of_the_governments_swords():
    assert choice(famine().set(ann_swordsmen=50), "di") == a.Uprising(["cy", "ed"])


# The automatic moderator


def test_the_moderator_prices_a_goal_with_conditions():
    table = Table().until("goals")
    table.do("cy", "set_goal", id="land", conditions=[{"figure": "tiles", "amount": 3}])
    assert choice(table, MODERATOR) == a.PriceGoal("land", 3)


def test_the_moderator_grants_what_is_in_the_catalogue():
    table = Table().turn("di").do("di", "petition", item="walls")
    assert choice(table, MODERATOR) == a.NameTerms(petition=table.petition, keep=a.Keep.ALL)


# Whole games


class Played:
    """The first bot has the seat `s1`, and the second has the others. The moderator is automatic."""

    def __init__(self, first, others, seed, seats=7, **options):
        players = [{"id": f"s{at + 1}"} for at in range(seats)]
        game = Header("revolution", players, options).ready()[0]
        self.events = []

        def bot(view, rng):
            assert not any(offer.needs_judgement for offer in view.awaited)
            return {"s1": first, None: sensible}.get(view.seat, others)(view, rng)

        for step, scene in enumerate(play_out(game, bot, str(seed))):
            assert step < 5000
            self.events += [told.event for told in scene.story]
            if (game.round, game.world.phase) == (11, "goals"):
                self.tiles_after_upkeep = len(game.world.land) - len(game.world.tiles(None))


@cache
def sensible_tables():
    return [Played(sensible, sensible, seed) for seed in range(8 * TIMES)]


def test_sensible_tables_rise_now_and_then_and_sometimes_win():
    games = sensible_tables()
    risings = [[event for event in game.events if isinstance(event, Rose)] for game in games]
    assert 0.2 <= mean(map(bool, risings)) <= 0.8
    assert any(rose.supporters >= rose.needed for game in risings for rose in game)
    assert mean(sum(isinstance(event, CalledOff) for event in game.events) for game in games) < 1


def test_the_starting_catalogue_leaves_room_to_grow():
    """R24. The red-light districts feed some tiles too, so even without it there are more than eight."""
    bare = [Played(sensible, sensible, seed, catalogue={"title": "None"}) for seed in range(3 * TIMES)]
    without, grown = (mean(game.tiles_after_upkeep for game in games) for games in (bare, sensible_tables()))
    assert grown >= max(15, without + 3)


def test_random_ends_its_games_and_takes_every_action_that_needs_no_persons_judgement(monkeypatch):
    moderators = {a.ShuffleBoard, a.LayTile, a.GiveClauses, a.PriceGoals, a.JudgeGoal, RefusePetition}
    untried = {*RULES, Ready} - moderators - {a.ClaimGoal, a.Decree}
    carry_out = referee.carry_out

    def noting(game, by, action, scene):
        carry_out(game, by, action, scene)
        untried.discard(type(action))

    monkeypatch.setattr(referee, "carry_out", noting)
    for seed in range(200):
        Played(random_bot, random_bot, seed, seats=(5, 7, 20)[seed % 3], rounds=6)
        if not untried and seed >= 5 * TIMES:
            break
    assert not untried

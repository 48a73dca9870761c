"""The orders, taking them back, and those that stand."""

import pytest

from stateroom.engine import MODERATOR, Malformed
from tests.nationgame.driver import Table, patch


def test_a_city_costs_5000_at_once_and_its_site_is_first_come_first_served():
    table = Table()
    table.set(a__resources=4999, b__resources=5000)
    assert table.refusal("a", "found_city", id="x", at=[50, 0]) == "A city costs 5000 resources."
    table.set(a__resources=5000)
    table.do("b", "found_city", id="x", at=[50, 0])
    assert "at least 10 km" in table.refusal("a", "found_city", id="y", at=[59, 0])
    table.do("a", "found_city", id="y", at=[60, 0])
    assert table["a.resources b.resources x.owner a.settlements"] == [0, 0, None, 1]
    assert "b marks out the site of X." in table.sentences()


@pytest.mark.parametrize(
    ("at", "is_allowed"), [([6, 8], True), ([7, 7], False), ([30, 0], False), ([-1, 15], False)]
)
def test_a_site_is_on_land_and_ten_km_clear_in_a_straight_line(at, is_allowed):
    table = Table({"a": 0, "b": 19}, size=(30, 30))
    table.set(a__resources=5000)
    assert (table.do if is_allowed else table.refusal)("a", "found_city", id="x", at=at)


@pytest.mark.parametrize(
    ("terrain", "turns"),
    [("temperate", 2), ("sand", 2), ("mountain", 3), ("snow", 3), ("river", 3), ("volcanic", 3)],
)
def test_only_the_sites_own_pixel_sets_the_time_to_build(terrain, turns):
    table = Table(None, patch("sand", 49, width=3), patch(terrain, 50))
    table.set(a__resources=5000)
    table.do("a", "found_city", id="x", at=[50, 0])
    assert table.turn(times=turns - 1) == 2
    assert table.turn() == 3
    assert table["x.owner x.population"] == ["a", 0]


def test_no_id_is_ever_used_twice():
    table = Table()
    table.set(a__resources=10**6, a_capitol__garrison=9)
    table.do("a", "found_city", id="dropped", at=[50, 0])
    table.do("a", "take_back", order=1)
    table.army("b", "home", 1, "b_capitol")
    table.turn()
    assert table["home.size"] is None
    for id in ("a", "b", "b_capitol", "dropped", "home", "table"):
        assert "used before" in table.refusal("a", "found_city", id=id, at=[70, 0])
        assert "used before" in table.refusal("a", "march", id=id, city="a_capitol", count=1, to=[5, 0])


@pytest.mark.parametrize(
    ("residents", "garrison", "officials"), [(9, 0, 0), (10, 10, 2), (3, 97, 3), (0, 50, 0)]
)
def test_officials_are_a_tenth_of_the_population_but_no_more_than_the_residents(
    residents, garrison, officials
):
    table = Table()
    table.set(a_capitol__residents=residents, a_capitol__garrison=garrison)
    assert table["a_capitol.officials a_capitol.civilians"] == [officials, residents - officials]


def test_the_limit_on_soldiers_counts_armies_and_migrants_and_is_tested_only_on_recruiting():
    table = Table()
    table.cities("a", x=40)
    table.set(a_capitol__residents=90)
    table.army("a", "out", 10, [100, 0])
    table.do("a", "migrate", city="a_capitol", to="x", count=50)
    assert "recruit 30" in table.refusal("a", "recruit", city="a_capitol", count=31)
    table.do("a", "recruit", city="a_capitol", count=30)
    table.set(a_capitol__residents=0)
    table.turn()
    assert table["a.soldiers"] == 40


def test_orders_need_an_own_finished_settlement_and_the_people():
    table = Table()
    table.cities("a", x=20)
    table.do("a", "found_city", id="site", at=[40, 0])
    table.set(a_capitol__garrison=5)
    for to in ("a_capitol", "b_capitol", "site", "nowhere"):
        table.refusal("a", "migrate", city="a_capitol", to=to, count=1)
    for to in ("site", "nowhere", [200, 0], [5, 1]):
        table.refusal("a", "march", id="m", city="a_capitol", to=to, count=1)
    assert "only 9" in table.refusal("a", "migrate", city="a_capitol", to="x", count=10)
    assert "only 5" in table.refusal("a", "march", id="m", city="a_capitol", to="x", count=6)
    assert "only 5" in table.refusal("a", "discharge", city="a_capitol", count=6)
    table.refusal("b", "discharge", city="a_capitol", count=1)
    table.refusal("a", "end_turn")
    with pytest.raises(Malformed):
        table.do("a", "discharge", city="a_capitol", count=0)
    table.do("a", "march", id="m", city="a_capitol", to="x", count=5)
    assert table.refusal("b", "redirect", army="m", to=[1, 0]) == table.refusal(
        "b", "redirect", army="n", to=[1, 0]
    )


def test_a_march_can_enlist_those_whom_the_garrison_lacks():
    table = Table()
    table.set(a_capitol__residents=98, a_capitol__garrison=2)
    march = {"id": "m", "city": "a_capitol", "to": [9, 0], "enlist": True}
    assert "recruit 38" in table.refusal("a", "march", count=41, **march)
    table.do("a", "march", count=40, **march)
    assert table["m.size a_capitol.residents a_capitol.garrison"] == [40, 60, 0]


@pytest.mark.parametrize(
    "order",
    [
        {"do": "found_city", "id": "y", "at": [70, 0]},
        {"do": "recruit", "city": "a_capitol", "count": 3},
        {"do": "discharge", "city": "a_capitol", "count": 3},
        {"do": "migrate", "city": "a_capitol", "to": "x", "count": 3},
        {"do": "march", "id": "m", "city": "a_capitol", "to": "x", "count": 3},
        {"do": "redirect", "army": "old", "to": "a_capitol"},
        {"do": "ally", "with": "c"},
        {"do": "break_alliance", "with": "b"},
    ],
    ids=lambda order: order["do"],
)
def test_an_order_that_is_taken_back_might_never_have_been_given(order):
    tables = [Table({"a": 0, "b": 100, "c": 199}) for _each in range(2)]
    for table in tables:
        table.ally("ab")
        table.army("a", "old", 2, [150, 0])
        table.cities("a", x=20)
        table.set(a_capitol__residents=50, a_capitol__garrison=5)
        table.do("c", "ally", with_="a")
    tables[0].do("a", **order)
    (given,) = tables[0].game.realm.nations["a"].orders
    tables[0].do("a", "take_back", order=given.number)
    for table in tables:
        table.turn(times=3)
    one, other = ((each.view(MODERATOR).measures, each.view(None).details) for each in tables)
    assert one == other


def test_an_order_cannot_be_taken_back_after_its_turn_or_from_under_a_later_one():
    table = Table()
    table.set(a_capitol__residents=60, a_capitol__garrison=40)
    table.do("a", "discharge", city="a_capitol", count=10)
    table.do("a", "recruit", city="a_capitol", count=10)
    table.do("a", "march", id="m", city="a_capitol", count=40, to=[50, 0])
    for order in (1, 2):
        assert "later orders" in table.refusal("a", "take_back", order=order)
    table.refusal("b", "take_back", order=3)
    table.turn()
    table.refusal("a", "take_back", order=3)


def test_a_standing_order_keeps_the_garrison_and_sends_away_just_the_surplus():
    table = Table(None, level_costs=[999] * 4)
    table.cities("a", x=10)
    table.set(a_capitol__residents=80)
    table.do("a", "standing_order", city="a_capitol", garrison=6, surplus_to="x")
    assert table["a_capitol.garrison a_capitol.population"] == [6, 67]
    table.set(a_capitol__garrison=2, a_capitol__residents=65)
    table.turn()
    assert table["a_capitol.garrison a_capitol.population x.population"] == [6, 67, 19]
    table.do("a", "take_back", order=table.game.realm.nations["a"].orders[-1].number)
    assert table["a_capitol.population"] == 100
    table.do("a", "standing_order", city="a_capitol")
    table.turn()
    assert table["a_capitol.population"] == 150


def test_a_standing_order_outlives_its_destination_harmlessly():
    table = Table(None, patch("oceanic", 25))
    table.cities("a", x=20)
    table.do("a", "standing_order", city="a_capitol", surplus_to="x")
    table.set(a_capitol__residents=60)
    table.turn(1, 1, 5)
    assert table["x.owner a_capitol.population"] == [None, 90]


def test_playing_on_stops_when_someone_can_afford_a_city():
    table = Table()
    table.do(MODERATOR, "play_on")
    assert table["table.round a.level"] == [11, 2]
    assert 5000 <= table["a.resources"] < 5700
    assert sum(table.game.realm.nations["a"].report["births"].values()) == table["a.people"] - 10


def test_turns_run_on_only_if_every_nation_asks_for_it():
    table = Table(None, rounds=5)
    table.do("a", "play_on")
    table.do("b", "ready")
    table.turn()
    assert table["table.round"] == 2
    table.do("a", "play_on")
    table.do("b", "play_on")
    table.turn()
    assert table["table.round table.ending a.people"] == [5, "final_round", 73]


def test_playing_on_stops_when_an_army_is_sighted():
    table = Table()
    table.set(a_capitol__garrison=1)
    table.do("a", "march", id="m", city="a_capitol", count=1, to="b_capitol")
    table.do(MODERATOR, "play_on")
    assert table["table.round"] == 2


def test_a_quick_start_can_build_at_once():
    table = Table(None, quick_start=True)
    table.do("a", "found_city", id="x", at=[20, 0])
    table.turn(times=2)
    assert table["a.level a.settlements"] == [2, 2]


def test_a_standing_order_moves_no_more_people_than_an_order_can_hold():
    table = Table()
    table.cities("a", x=20)
    table.set(a_capitol__residents=10**9)
    table.turn()
    table.do("a", "standing_order", city="a_capitol", surplus_to="x")
    assert table.game.copy().realm.parties[0].size == 10**9

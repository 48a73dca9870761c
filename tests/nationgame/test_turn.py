"""Disasters, growth, research, housing, production and the end: N4, and N9 to N13."""

import pytest

from stateroom.engine import MODERATOR
from stateroom.games.nationgame import printed
from stateroom.games.nationgame.maps.terrain import TERRAINS
from tests.nationgame.driver import Table, patch


@pytest.mark.parametrize(("x", "y", "bonus"), [(10, 0, 100), (6, 8, 100), (11, 0, 0), (8, 7, 0)])
def test_a_zone_reaches_ten_km_and_the_edge_is_no_sea(x, y, bonus):
    table = Table({"a": 0, "b": 49}, patch("river", x, y), size=(50, 20))
    table.turn()
    assert table["a.resources"] == 499 + bonus


def test_each_zone_pays_once():
    paint = [
        patch(terrain, 1 + 2 * at, width=2)
        for at, terrain in enumerate(["river", "oceanic", "volcanic", "river"])
    ]
    table = Table(None, *paint)
    table.turn()
    assert table["a.resources"] == 499 + 1100


def test_zones_take_the_highest_faces_in_alphabetical_order_and_a_seventh_has_none():
    assert printed.dangers(["sand", "oceanic", "river"]) == {4: "oceanic", 5: "river", 6: "sand"}
    assert [printed.dangers(TERRAINS)[face] for face in range(1, 7)] == sorted(TERRAINS)[1:]


@pytest.mark.parametrize("zones", [["sand"], ["oceanic", "river", "mountain"], ["volcanic", "snow"], []])
def test_the_odds_shown_are_those_of_the_dice(zones):
    def is_ruined(*dice):
        table = Table(None, *(patch(zone, at + 1) for at, zone in enumerate(zones)))
        table.turn(*dice)
        return not table["a.alive"]

    ruins = sum(is_ruined(first, second) for first in range(1, 7) for second in range(1, 7))
    assert ruins / 36 == printed.chance_of_ruin(["temperate", *zones])


@pytest.mark.parametrize(("face", "made"), [(1, 514), (2, 463), (3, 360), (4, 257), (5, 155), (6, 0)])
def test_a_drought_takes_its_share_of_one_turns_output(face, made):
    table = Table()
    table.set(a__resources=15)
    assert table.turn(6, face) == 3
    assert table["a.resources"] == made
    table.turn()
    assert table["a.resources"] == made + 498


@pytest.mark.parametrize("terrain", ["sand", "snow", "river"])
def test_people_who_are_away_count_but_neither_breed_research_work_nor_eat(terrain):
    table = Table(None, fill=terrain)
    table.set(a_capitol__residents=30, a_capitol__garrison=41)
    table.turn(6, 5)
    # 49 are away, and the other 22 have 11 children. 33 civilians are too few for anyone to be at work.
    assert table["a.people a.tech_points a.resources"] == [82, 0, 500 + 100 * (terrain == "river") - 33]


def test_at_a_hundred_percent_all_die_and_the_capitol_stands_empty_but_produces():
    table = Table(None, fill="sand")
    table.army("a", "m", 3, [50, 0])
    table.set(a_capitol__garrison=5, a__resources=0)
    table.turn(6, 6)
    assert table["a.alive a_capitol.population a.people a.resources"] == [True, 0, 3, 497]


def test_of_several_earthquakes_the_worst_counts_each_for_five_turn_ends():
    table, housing = Table(None, fill="mountain", births_stop_at_limit=True, level_costs=[99] * 4), []
    for dice in [(6, 5), (6, 2), (6, 3), (), (), (), ()]:
        table.turn(*dice)
        housing.append(table["a_capitol.housing"])
    assert housing == [30, 30, 30, 30, 70, 70, 100]


def test_settlements_roll_in_the_order_of_their_founding_not_of_their_finishing():
    table = Table(None, patch("volcanic", 50), patch("volcanic", 105))
    table.set(a__resources=5000, b__resources=5000)
    table.do("b", "found_city", id="slow", at=[50, 0])
    table.do("a", "found_city", id="quick", at=[100, 0])
    table.turn(times=2)
    assert table.turn(1, 1, 6, 1) == 4
    assert table["slow.owner quick.owner"] == [None, "a"]


@pytest.mark.parametrize(("residents", "garrison", "after"), [(1, 0, 2), (3, 0, 4), (0, 1, 1), (10, 11, 20)])
def test_residents_grow_by_half_the_population_and_by_at_least_one(residents, garrison, after):
    table = Table()
    table.set(a_capitol__residents=residents, a_capitol__garrison=garrison)
    table.turn()
    assert table["a_capitol.residents a_capitol.garrison"] == [after, garrison]


@pytest.mark.parametrize(("before", "after"), [(60, 90), (80, 100), (120, 120)])
def test_births_can_stop_at_the_limit(before, after):
    table = Table(None, births_stop_at_limit=True)
    table.set(a_capitol__residents=before)
    table.turn()
    assert table["a.people"] == after


@pytest.mark.parametrize(("capitol", "city", "points"), [(33, 66, 0), (34, 66, 1), (34, 67, 2)])
def test_research_needs_50_in_a_capitol_and_100_in_a_city_even_overpopulated(capitol, city, points):
    table = Table()
    table.cities("a", x=20)
    table.set(a_capitol__residents=capitol, x__residents=city)
    table.turn()
    assert table["a.tech_points"] == points


@pytest.mark.parametrize(("level", "cost"), [(1, 2), (2, 6), (3, 8), (4, 10)])
def test_a_level_needs_the_printed_limit_and_its_points(level, cost):
    enough = (10 ** (level + 1) * 2 + 1) // 3
    for people, points, gain in [
        (enough, cost - 1, 1),
        (enough - 1, cost, 0),
        (enough, cost - 2, 0),
        (10**7, 99, 1),
    ]:
        table = Table()
        table.set(a__level=level, a__tech_points=points, a_capitol__residents=people)
        table.turn()
        assert table["a.level a.tech_points"] == [level + gain, points + 1 - cost * gain]


def test_an_earthquake_brings_no_level_nearer_and_five_is_the_top():
    table = Table(None, fill="mountain")
    table.set(
        a__tech_points=9, a_capitol__residents=40, b__level=5, b__tech_points=99, b_capitol__residents=10**6
    )
    table.turn(6, 5)
    assert table["a.level b.level"] == [1, 5]


def test_one_turn_end_of_room_restarts_the_countdown_to_disbanding():
    table = Table(None, level_costs=[99] * 4, births_stop_at_limit=True)
    table.cities("a", x=20)
    for residents in [60] * 5 + [10] + [60] * 5:
        table.set(x__residents=residents)
        table.turn()
    assert table["x.owner"] == "a"
    table.turn()
    assert table["x.owner"] is None


@pytest.mark.parametrize(
    ("level", "residents", "made"),
    [(2, 66, 90), (2, 67, (100 + 100 + 90) * 120 // 100), (5, 67, 435), (2, 334, 451), (1, 67, 90)],
)
def test_a_small_or_overpopulated_city_makes_only_one_for_each_worker(level, residents, made):
    table = Table(None, patch("river", 25))
    table.cities("a", x=20)
    table.set(a__level=level, a__resources=1000, a_capitol__residents=0, x__residents=residents)
    table.turn()
    capitols = 500 * (100, 120, 130, 140, 150)[level - 1] // 100
    assert table["a.resources"] == 1000 + capitols + made - table["a.people"]


def test_soldiers_desert_from_the_armies_in_order_and_then_from_the_garrisons():
    for stock, left in [(23, [None, 2, 10]), (19, [None, None, 8]), (0, [None, None, 0])]:
        table = Table()
        table.army("a", "m", 3, [50, 0])
        table.army("a", "n", 3, [50, 0])
        table.set(a__resources=stock, a_capitol__residents=4, a_capitol__garrison=10)
        table.turn(6, 6)
        assert table["m.size n.size a_capitol.garrison a.resources"] == [*left, 0]


def test_a_stock_of_exactly_nothing_is_no_shortfall():
    table = Table()
    table.set(a__resources=15)
    table.turn(6, 6)
    table.turn()
    assert table["a.people"] == 22


@pytest.mark.parametrize(("residents", "heir"), [(5, "x"), (6, "y")])
def test_the_most_populous_settlement_becomes_the_capitol_within_the_same_turn_end(residents, heir):
    table = Table({"a": 10, "b": 0})
    table.cities("a", x=50, y=70)
    table.set(x__residents=5, y__residents=residents, a__resources=0)
    table.army("b", "m", 1, "a_capitol")
    table.turn()
    assert table[f"a.capitol {heir}.housing a_capitol.housing b.capitol"] == [heir, 100, 50, "b_capitol"]
    assert table["a.resources"] == 500


def test_a_nation_with_no_finished_settlement_is_out_with_all_that_it_has_and_may_begin_again():
    table = Table({"a": 10, "b": 0, "c": 199})
    table.army("a", "away", 5, [100, 0])
    table.do("a", "found_city", id="site", at=[50, 0])
    table.refusal("a", "found_nation")
    table.army("b", "m", 1, "a_capitol")
    table.turn(times=2)
    assert table["a.alive a.capitol a.people away.size site.owner table.ending"] == [
        False,
        None,
        0,
        None,
        None,
        None,
    ]
    assert "out of the game" in table.refusal("a", "ally", with_="c")
    assert [offer.who for offer in table.game.offers()] == [["b"], ["c"]]
    table.refusal("a", "found_nation", at=[15, 0])
    table.do("a", "found_nation")
    assert table["a.alive a.capitol a.people a.resources"] == [True, "a_capitol_2", 10, 0]


def test_when_the_last_two_fall_together_nobody_wins():
    table = Table(None, fill="volcanic", rounds=1)
    assert table.turn(6, 6) == 2
    assert table["table.ending table.winners"] == ["last_standing", []]


def test_the_moderators_end_runs_no_turn_end_and_all_with_the_most_people_win():
    table = Table({"a": 0, "b": 50, "c": 100})
    table.army("c", "m", 2, [0, 0])
    table.set(a_capitol__residents=12)
    assert table.game.ranking() == {}
    table.do(MODERATOR, "end")
    assert table["table.ending table.winners table.round b.people"] == ["final_round", ["a", "c"], 1, 10]
    assert table.game.ranking() == {"a": 1, "c": 1, "b": 3}


def test_the_numbers_that_the_rulebook_lacks_are_options():
    start = {"starting_level": 2, "starting_people": 700, "starting_resources": 5000}
    more = {"building_turns": 2, "city_spacing": 3, "research_points": 4, "level_costs": [0, 3, 0, 0]}
    table = Table(None, km_per_turn=1, least_births=7, rates=[1, 2, 200, 4, 5], **start, **more)
    table.do("a", "found_city", id="x", at=[3, 0])
    table.turn()
    assert table["x.owner a.level a.tech_points a.resources"] == ["a", 3, 1, (500 + 945) * 2 - 1050]
    table.do("a", "migrate", city="a_capitol", to="x", count=1)
    table.turn(times=3)
    assert table["x.population"] == 8


def test_a_new_capitol_does_not_take_the_name_of_the_captured_one():
    table = Table({"a": 0, "b": 10, "c": 199})
    table.army("b", "m", 5, "a_capitol")
    table.turn()
    table.do("a", "found_nation")
    names = [each.name for each in table.game.realm.settlements()]
    assert len(set(names)) == 4

"""Movement, alliances and battles: step 2, and N6 to N8."""

import pytest

from stateroom.games.nationgame.battles import beaten
from stateroom.games.nationgame.setup import NationOptions
from tests.nationgame.driver import Table, patch


@pytest.mark.parametrize(("to", "turns"), [([12, 16], 2), ([18, 24], 3), ([14, 48], 5), ([13, 16], 3)])
def test_an_army_arrives_when_its_move_reaches_the_destination_and_is_told_when(to, turns):
    table = Table({"a": 0, "b": to}, size=(50, 50))
    table.army("a", "m", 5, "b_capitol")
    assert table.sentences("a")[-1].endswith(f"due in turn {turns}.")
    while not table["table.ending"]:
        table.turn()
    assert table["table.round b_capitol.owner"] == [turns, "a"]


@pytest.mark.parametrize(
    ("terrain", "x", "allied", "turns"),
    [
        ("mountain", 30, False, 5),
        ("snow", 30, False, 5),
        ("mountain", 30, True, 4),
        ("oceanic", 30, False, 4),
        ("mountain", 29, False, 4),
        ("mountain", 40, False, 4),
        ("mountain", 20, False, 4),  # as near to both capitols, and so the first's
    ],
)
def test_only_a_step_that_ends_short_on_hostile_heights_costs_a_turn(terrain, x, allied, turns):
    table = Table({"a": 0, "b": 40}, patch(terrain, x))
    table.ally(*["ab"] * allied)
    table.army("a", "m", 5, "b_capitol")
    table.turn(times=turns - 1)
    assert table.game.realm.parties[0].at != (40, 0)
    table.turn()
    assert table["b_capitol.owner"] == "a" or table.game.realm.parties[0].at == (40, 0)


def test_the_heights_of_a_nation_that_is_out_still_hold_up_armies_but_never_migrants():
    table = Table({"a": 0, "b": 15, "c": 199}, patch("mountain", 10))
    table.set(b_capitol__residents=0)
    table.cities("a", x=30)
    table.army("a", "m", 5, "x")
    table.do("a", "migrate", city="a_capitol", to="x", count=2)
    table.turn(times=3)
    assert table["b.alive x.residents m.size"] == [False, 3, 5]
    table.turn()
    assert table["x.garrison"] == 5


def test_an_army_held_on_a_settlements_pixel_is_not_at_it():
    table = Table({"a": 0, "b": 10}, patch("mountain", 10))
    table.army("a", "m", 5, [30, 0])
    table.turn()
    table.do("a", "redirect", army="m", to="b_capitol")
    table.turn()
    assert table["b_capitol.owner"] == "b"
    table.turn()
    assert table["b_capitol.owner"] == "a"


@pytest.mark.parametrize(("km", "settlers"), [(50, 6), (51, 0)])
def test_migrants_have_five_moves(km, settlers):
    table = Table()
    table.cities("a", x=km)
    table.do("a", "migrate", city="a_capitol", to="x", count=4)
    table.turn(times=4)
    assert table["a.people"] == table["a_capitol.population"] + 4
    table.turn()
    assert table["x.population a.people"] == [settlers, table["a_capitol.population"] + settlers]


def test_migrants_to_a_lost_settlement_die_only_when_they_get_there():
    table = Table({"a": 0, "b": 40})
    table.cities("a", x=30)
    table.do("a", "migrate", city="a_capitol", to="x", count=4)
    table.army("b", "m", 2, "x")
    table.turn(times=2)
    assert table["x.owner a.people"] == ["b", table["a_capitol.population"] + 4]
    table.turn()
    assert table["x.residents a.people"] == [4, table["a_capitol.population"]]


@pytest.mark.parametrize("seat", "ab")
def test_an_army_is_at_a_settlement_that_is_finished_under_it(seat):
    table = Table({"a": 0, "b": 20})
    table.army(seat, "m", 4, [10, 0])
    table.cities("a", x=10)
    assert table["x.owner x.garrison m.size"] == [seat, 4, None]


@pytest.mark.parametrize(
    ("attack", "level", "defence", "their_level", "left"),
    [
        (100, 1, 100, 1, [0, 0]),
        (100, 1, 45, 1, [55, 0]),
        (100, 5, 125, 1, [25, 0]),
        (100, 5, 10, 1, [100, 0]),
        (100, 3, 100, 2, [8, 0]),
        (120, 1, 100, 2, [0, 0]),
        (100, 1, 90, 5, [0, 35]),
    ],
)
def test_the_stronger_side_keeps_the_difference_up_to_its_size(attack, level, defence, their_level, left):
    table = Table({"a": 0, "b": 10})
    table.set(a__level=level, b__level=their_level, b_capitol__garrison=defence, b__resources=9999)
    table.army("a", "m", attack, "b_capitol")
    table.turn()
    assert table["a.soldiers b.soldiers b_capitol.owner"] == [*left, "a" if left[0] else "b"]


def siege(*allies, garrison=0, **armies):
    """Armies of the seats around `z` reach its capitol together, in the order given."""
    around = {"a": [0, 10], "b": [20, 10], "c": [10, 0], "z": [10, 10]}
    table = Table(around, size=(30, 30))
    table.ally(*allies)
    table.set(z_capitol__garrison=garrison, z__resources=9999)
    for id, count in armies.items():
        table.army(id[0], id, count, "z_capitol")
    return table


@pytest.mark.parametrize(
    ("allies", "garrison", "armies", "owner", "soldiers"),
    [
        (["ab"], 100, {"a1": 75, "b1": 75}, "a", [25, 25, 0, 0]),
        (["ab"], 100, {"a1": 70, "b1": 81}, "b", [23, 27, 0, 0]),
        (["ab"], 1, {"a1": 1, "b1": 1}, "z", [0, 0, 0, 0]),
        (["ab"], 0, {"a1": 6, "b1": 7, "a2": 6}, "b", [12, 7, 0, 0]),
        ([], 10, {"a1": 30, "b1": 50}, "b", [0, 30, 0, 0]),
        ([], 40, {"a1": 30, "b1": 5, "a2": 5}, "z", [0, 0, 0, 0]),
        (["bz"], 30, {"a1": 45, "b1": 60}, "z", [0, 30, 0, 15]),
        (["ab", "bz"], 0, {"a1": 10, "b1": 4}, "a", [6, 0, 0, 0]),
        (["ab", "ac"], 0, {"a1": 5, "b1": 20, "c1": 10}, "b", [3, 12, 0, 0]),
        (["ab", "bc"], 12, {"a1": 5, "b1": 5, "c1": 9}, "c", [0, 0, 7, 0]),
    ],
    ids=[
        "the rulebook's allies, and the first of equals takes it",
        "the largest takes it, and remainders are lost",
        "nobody survives the sharing",
        "the largest army, not the largest nation",
        "rivals attack one after the other",
        "a nation's armies attack together",
        "an ally defends",
        "an ally of both defends",
        "an attacker turns on the new owner",
        "an ally's ally waits",
    ],
)
def test_sieges(allies, garrison, armies, owner, soldiers):
    table = siege(*allies, garrison=garrison, **armies)
    table.turn()
    assert table["z_capitol.owner a.soldiers b.soldiers c.soldiers z.soldiers"] == [owner, *soldiers]


def test_an_empty_garrisons_rate_does_not_count_and_each_army_rounds_down():
    table = siege("bz", a1=9, a2=9, b1=10)
    table.set(a__level=3, b__level=2)
    table.turn()
    assert table["z_capitol.garrison"] == 8


def test_a_broken_alliance_holds_for_this_turns_end_and_not_for_the_next():
    table = siege("az", a1=5)
    table.turn()
    table.do("z", "break_alliance", with_="a")
    assert not any("breaks" in line for line in table.sentences("a"))
    table.turn()
    assert (table["z_capitol.owner"], sum("z breaks with a" in line for line in table.sentences())) == (
        "z",
        1,
    )
    table.do("z", "ally", with_="a")
    table.turn()
    assert table["z_capitol.owner"] == "a"


def test_an_alliance_needs_both_words_which_may_come_turns_apart():
    table = Table({"a": 0, "b": 30, "c": 199})
    table.refusal("a", "ally", with_="a")
    table.refusal("a", "break_alliance", with_="b")
    table.do("a", "ally", with_="b")
    table.army("a", "m", 5, "b_capitol")
    table.turn(times=2)
    assert ["a offers b an alliance." in table.sentences(seat) for seat in "abc"] == [True, True, False]
    table.do("b", "ally", with_="a")
    table.turn()
    assert table["b_capitol.owner m.size"] == ["b", 5]


def test_an_allys_army_shares_no_disaster():
    table = Table({"a": 0, "b": 10, "c": 199}, patch("volcanic", 20))
    table.ally("ab")
    table.army("a", "m", 5, "b_capitol")
    table.turn(1, 6)
    assert table["b.alive m.size"] == [False, 5]


@pytest.mark.parametrize(("row", "left"), [(0, [3, None]), (5, [3, None]), (6, [10, 7])])
def test_armies_in_the_open_fight_if_they_pass_within_five_km(row, left):
    table = Table({"a": 0, "b": [28, row]}, size=(40, 10))
    table.army("a", "m", 10, [39, 0])
    table.army("b", "n", 7, [0, row])
    table.turn(times=2)
    assert table["m.size n.size"] == left


def test_a_pursuer_that_never_comes_near_does_not_fight():
    table = Table({"a": 0, "b": 10})
    table.army("a", "m", 10, [100, 0])
    table.army("b", "n", 7, [110, 0])
    table.turn(times=3)
    assert table["m.size n.size"] == [10, 7]


def test_an_army_at_a_settlement_does_not_fight_one_that_passes():
    table = Table({"a": 0, "b": 10, "c": 22})
    table.ally("ab")
    table.army("a", "m", 10, "b_capitol")
    table.army("c", "n", 7, [11, 0])
    table.turn(times=2)
    assert table["m.size n.size"] == [10, 7]


def test_allies_fight_together_in_the_open():
    table = Table({"a": [0, 10], "b": [20, 10], "c": [10, 0]}, size=(30, 30))
    table.ally("ab")
    for seat, count in (("a", 75), ("c", 100), ("b", 75)):
        table.army(seat, f"{seat}1", count, [10, 10])
    table.turn()
    assert table["a1.size b1.size c1.size"] == [25, 25, None]


def test_in_the_open_an_army_joins_in_only_if_it_met_an_enemy():
    table = Table({"a": 0, "b": 20, "c": 199})
    table.army("a", "front", 10, [8, 0])
    table.army("a", "rear", 50, [4, 0])
    table.army("b", "foe", 15, [12, 0])
    table.turn()
    assert table["front.size rear.size foe.size"] == [None, 50, 5]


@pytest.mark.parametrize(("size", "level", "their_level"), [(20, 1, 1), (20, 5, 1), (25, 1, 5), (77, 2, 3)])
def test_the_garrison_that_an_army_is_said_to_beat_is_the_largest_that_it_does(size, level, their_level):
    rates = NationOptions().rates
    most = beaten(size, rates[level - 1], rates[their_level - 1])
    for garrison, owner in ((most, "a"), (most + 1, "b")):
        table = Table({"a": 0, "b": 10})
        table.set(a__level=level, b__level=their_level, b_capitol__garrison=garrison)
        table.army("a", "m", size, "b_capitol")
        table.turn()
        assert table["b_capitol.owner"] == owner


def test_everyone_hears_where_an_army_is_heading_when_it_sets_out_and_when_it_turns():
    table = Table(size=(200, 50))
    table.army("a", "m", 5, "b_capitol")
    table.turn(times=2)
    table.do("a", "redirect", army="m", to=[169, 40])
    table.turn()
    assert [line for line in table.sentences("b") if "heading" in line] == [
        "An army of a is heading for Bramford.",
        "An army of a is heading for a spot 50 km south-west of Bramford.",
    ]

"""N1 and N3: maps, whose land is whose, and where the capitols start."""

from functools import cache
from itertools import combinations, product
from math import dist

import numpy as np
import pytest

from stateroom.engine import MODERATOR, Malformed, Names
from stateroom.engine.header import Header
from stateroom.games.nationgame import charting, printed
from stateroom.games.nationgame.maps.generator import generate
from stateroom.games.nationgame.maps.terrain import LEAST_LAND, TERRAINS, Terrain
from stateroom.games.nationgame.realm import Nation, Realm, Settlement
from stateroom.games.nationgame.setup import NationOptions
from stateroom.games.nationgame.ui import labels
from stateroom.games.nationgame.world import Plot, World
from stateroom.tables.state.codec import write_game
from tests.nationgame.driver import Table, header, patch


@cache
def country(seed):
    return charting.files_of(generate(seed))


def lobby(seats):
    table = Table(start=False)
    table.game, table.names = Header("nationgame", [{"id": seat} for seat in seats]).ready()
    return table


def bring(table, by, chart, how=Table.do, **fields):
    table.game.files = table.game.files | chart[1]
    return how(table, by, "use_map", map=chart[0], **fields)


def assert_near_and_safe(game):
    homes = game.homes
    assert list(homes) == [seat.id for seat in game.seats]
    for seat, home in homes.items():
        assert printed.chance_of_ruin(game.world.zones(home)) == 0
        assert game.world.landlord(home) == seat
        assert 20 <= min(dist(home, other) for other in homes.values() if other != home) <= 200


@pytest.mark.parametrize("seats", range(2, 13))
def test_the_default_table_has_near_rivals_and_capitols_that_no_roll_can_wipe_out(seats):
    assert_near_and_safe(lobby("abcdefghijkl"[:seats]).game)


@pytest.mark.parametrize(("seats", "owners"), [("ab", "ab"), ("abcd", "abcd"), ("abc", "b")])
def test_countries_are_arranged_with_all_their_land_and_a_rival_near(seats, owners):
    table = lobby(seats)
    for at, seat in enumerate(owners):
        bring(table, seat, country(str(at % 2)))
    assert_near_and_safe(table.game)
    world = table.game.world
    for one, other in combinations(world.plots, 2):
        alone = [type(world)([plot], {}, world.options).reading(world.files) for plot in (one, other)]
        points = [(one.x + x, one.y + y) for x in range(0, one.width, 9) for y in range(0, one.height, 9)]
        assert not any(all(each.is_land(at) for each in alone) for at in points)


def test_the_moderator_moves_one_thing_at_a_time_or_has_all_share_one_map():
    table = lobby("abc")
    for seat in "ab":
        bring(table, seat, country("0"))
    homes = table.game.homes
    assert "own land" in table.refusal(
        MODERATOR, "place_map", seat="b", at=[homes["a"][0] + 1, homes["a"][1]]
    )
    table.refusal("b", "place_map", seat="b", at=[5000, 0])
    assert "too far" in table.refusal(MODERATOR, "place_map", seat="b", at=[-(10**9), 0])
    table.do(MODERATOR, "place_map", seat="a", at=[5000, 0])
    assert table.game.homes == homes | {"a": (5000, 0)}
    assert table.game.world.ground((3000, 0)) == (None, None)
    table.do(MODERATOR, "set_world", shared=True)
    assert [plot.owner for plot in table.game.plots] == [None]
    assert_near_and_safe(table.game)


def test_a_player_places_only_their_own_capitol_on_land_and_only_before_the_start():
    table = Table(None, patch("oceanic", 50), start=False)
    for fields in ({"at": [50, 0]}, {"at": [195, 0]}, {"at": [500, 0]}, {"at": [60, 0], "seat": "b"}):
        table.refusal("a", "place_capitol", **fields)
    table.do("a", "place_capitol", at=[60, 0])
    table.do(MODERATOR, "start")
    table.refusal("a", "place_capitol", at=[70, 0])
    assert table.game.realm.places["a_capitol"].zones == ["oceanic", "temperate"]


def test_a_country_must_be_of_the_printed_size_unless_the_moderator_waives_it():
    grid = np.full((400, LEAST_LAND // 400), Terrain.TEMPERATE.code, np.uint8)
    table = lobby("ab")
    bring(table, "a", charting.files_of(grid))
    grid[0, 0] = Terrain.OCEANIC.code
    assert "Rule N1" in bring(table, "b", charting.files_of(grid), Table.refusal)
    table.do(MODERATOR, "set_world", any_size=True)
    bring(table, "b", charting.files_of(grid))
    assert "no such map" in table.refusal("a", "use_map", map="unknown")


def test_a_coast_or_a_volcano_is_never_suggested_even_when_there_is_nothing_else():
    table = lobby("ab")
    bring(table, MODERATOR, charting.files_of(np.full((50, 50), Terrain.VOLCANIC.code, np.uint8)))
    assert table.game.homes == {}
    assert "no safe site" in table.game.cannot_start().sentence(table.names)


@pytest.mark.parametrize("capitol", [[200, 0], [0, 1], [-1, 0], [50, 0], [0, 0]])
def test_a_header_must_put_each_capitol_on_land_of_its_own(capitol):
    with pytest.raises(Malformed, match="capitol of"):
        Header(**header({"a": 0, "b": capitol}, patch("oceanic", 50))).ready()


def test_tiles_give_back_the_grid():
    grid = np.random.default_rng(1).integers(0, 7, (520, 1030), np.uint8)
    table = lobby("ab")
    bring(table, MODERATOR, charting.files_of(grid))
    for x, y in [(0, 0), (511, 511), (512, 0), (0, 512), (1029, 519), (1024, 300)]:
        assert table.game.world.ground((x, y))[0] is TERRAINS[grid[y, x]]


def test_a_zone_holds_the_ground_within_ten_km_across_tiles_edges_and_maps_that_overlap():
    rng, files, plots = np.random.default_rng(2), {}, []
    for x, y in [(0, 0), (500, -20), (-60, 15)]:
        # Mostly sea, so that one pixel more or less changes the zones.
        grid = np.where(rng.random((40, 530)) < 0.01, rng.integers(0, 7, (40, 530)), Terrain.OCEANIC.code)
        grid[5:35, 100:130] = Terrain.SAND.code
        name, more = charting.files_of(grid.astype(np.uint8))
        files, plots = files | more, [*plots, Plot(name, x, y, 530, 40)]
    world = World(plots, {}, NationOptions()).reading(files)
    for x, y in rng.integers((-80, -40), (1050, 70), (400, 2)).tolist():
        near = (at for at in product(range(x - 10, x + 11), range(y - 10, y + 11)) if dist(at, (x, y)) <= 10)
        assert world.zones((x, y)) == sorted({world.ground(at)[0] for at in near} - {None})


def test_no_name_on_the_map_covers_another_at_a_scale_at_which_both_show():
    rng = np.random.default_rng(3)
    points = sorted({(x, y) for x, y in (rng.integers(0, 8, (12, 2)) * 10).tolist()})
    realm = Realm(
        {"a": Nation(1, 0)}, {str(at): Settlement(str(at), "Marford", "a", at, []) for at in points}
    )
    for one, other in combinations(labels.of(realm, Names()).values(), 2):
        for scale in (min(one.until, other.until) * share for share in (0.99, 0.7, 0.3)):
            (x, y), (east, south) = (
                (box.at[0] / scale + box.x, box.at[1] / scale + box.y) for box in (one.box, other.box)
            )
            assert abs(x - east) >= 2 * one.box.across or abs(y - south) >= 2 * one.box.down


def test_a_steps_state_does_not_grow_with_the_map_or_the_people():
    small, large = (
        Table({"a": 0, "b": 100}),
        Table({"a": 0, "b": 100}, size=(2000, 2000), starting_people=10**6),
    )
    assert len(write_game(large.game)) - len(write_game(small.game)) < 20
    assert len(write_game(large.game)) < 1000

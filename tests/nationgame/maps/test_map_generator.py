from io import BytesIO
from zlib import crc32

import numpy as np
import pytest
from PIL import Image, ImageColor

from stateroom.games.nationgame.maps.generator import generate
from stateroom.games.nationgame.maps.grid import spread, to_png
from stateroom.games.nationgame.maps.reader import read_map
from stateroom.games.nationgame.maps.terrain import LEAST_LAND, SHOWN
from tests.nationgame.maps.conftest import OCEANIC, TEMPERATE, count


@pytest.mark.parametrize("seed", ["", "Zoë", *"12345678"])
def test_a_country_has_every_terrain_sea_all_round_and_room_to_live(seed):
    grid = generate(seed)
    assert min(count(grid).values()) > 100
    assert (grid != OCEANIC).sum() == 240_000
    assert {*grid[0], *grid[-1], *grid[:, 0], *grid[:, -1]} == {OCEANIC}
    assert (spread(1 << grid, 10) == 1 << TEMPERATE).sum() > 50_000


def test_a_seed_is_the_same_country_everywhere():
    assert crc32(generate("a").tobytes()) == 1369135506 != crc32(generate("b").tobytes())


@pytest.mark.parametrize(("asked", "given"), [(0, LEAST_LAND), (500_000, 500_000)])
def test_the_land_is_what_was_asked_if_that_is_legal(asked, given):
    assert (generate("a", asked) != OCEANIC).sum() == given


def test_a_stored_map_comes_back_the_same_even_through_a_paint_program():
    grid, file = generate("a"), BytesIO()
    Image.open(BytesIO(to_png(grid))).convert("RGB").save(file, "BMP")
    assert np.array_equal(read_map(file.getvalue()).grid, grid)


def test_terrains_differ_in_greyscale():
    assert np.diff(sorted(ImageColor.getcolor(colour, "L") for colour in SHOWN.values())).min() >= 30


@pytest.mark.parametrize("reach", [0, 1, 2, 7, 10])
def test_a_mark_spreads_to_a_square_and_not_round_the_edge(reach):
    marks, square = np.zeros((2, 30, 20), np.uint8)
    marks[12, 0] = square[12 - reach : 13 + reach, : reach + 1] = 4
    assert np.array_equal(spread(marks, reach), square)

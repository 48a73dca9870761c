from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from stateroom.games.nationgame.maps import reader
from stateroom.games.nationgame.maps.generator import generate
from stateroom.games.nationgame.maps.grid import spread
from stateroom.games.nationgame.maps.paints import LISTED, LISTED_CODES, OURS
from stateroom.games.nationgame.maps.reader import read_map
from stateroom.games.nationgame.maps.terrain import Terrain
from tests.nationgame.maps.conftest import (
    ISLAND,
    MOUNTAIN,
    OCEANIC,
    PAINT,
    RIVER,
    SAND,
    SNOW,
    TEMPERATE,
    VOLCANIC,
    count,
    reread,
    saved,
)

OLD = np.array(
    [(128, 128, 128), (0, 0, 128), (0, 255, 255), (255, 255, 0), (255, 255, 255), (0, 128, 0), (0, 0, 0)],
    np.uint8,
)
PALETTES = pytest.mark.parametrize("palette", [PAINT, OLD, OURS.astype(np.uint8)], ids=["new", "old", "ours"])
LOSSY = pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("JPEG", {"quality": 90}),
        ("JPEG", {"quality": 50}),
        ("WEBP", {"method": 0}),
        ("TIFF", {"compression": "jpeg"}),
    ],
)
PLAIN = np.where(np.isin(ISLAND, [OCEANIC, SAND]), ISLAND, TEMPERATE)
COUNTRY = generate("colours")


def nearest(colours):
    return LISTED_CODES[((colours[..., None, :].astype(int) - LISTED) ** 2).sum(axis=-1).argmin(axis=-1)]


def test_patches_of_any_colour_read_as_the_nearest_listed():
    colours = np.random.default_rng(1).integers(256, size=(12, 12, 3), dtype=np.uint8)
    assert np.array_equal(reread(colours.repeat(20, 0).repeat(20, 1))[10::20, 10::20], nearest(colours))


def test_so_do_pencil_dots():
    pixels = PAINT[ISLAND]
    dots = pixels[300, 200:400:10] = np.random.default_rng(2).integers(256, size=(20, 3))
    assert np.array_equal(reread(pixels)[300, 200:400:10], nearest(dots))


@pytest.mark.parametrize("kind", ["PNG", "BMP", "TIFF", "WEBP"])
def test_a_lossless_pixel_near_a_listed_colour_is_never_smoothed_away(kind):
    random = np.random.default_rng(3)
    pixels = np.array(Image.fromarray(PAINT[ISLAND[:300, :300]]).filter(ImageFilter.GaussianBlur(1)))
    picks = random.integers(len(LISTED), size=(50, 50))
    pixels[::6, ::6] = (LISTED[picks] + random.choice([-16, 0, 16], (50, 50, 3))).clip(0, 255)
    assert np.array_equal(reread(pixels, kind, lossless=True)[::6, ::6], LISTED_CODES[picks])


def test_colours_a_little_off():
    noise = np.random.default_rng(4).integers(-6, 7, (*ISLAND.shape, 3))
    assert np.array_equal(
        reread((PAINT[ISLAND] + noise + [14, -12, 9]).clip(0, 255).astype(np.uint8), "BMP"), ISLAND
    )


@PALETTES
@LOSSY
def test_compression_invents_no_terrain(palette, kind, options):
    grid = reread(palette[PLAIN], kind, **options)
    assert {*np.unique(grid)} == {OCEANIC, SAND, TEMPERATE}
    assert np.mean(grid == PLAIN) > 0.998


@PALETTES
@LOSSY
def test_nor_a_volcano_in_a_busy_country(palette, kind, options):
    country = np.where(COUNTRY == VOLCANIC, MOUNTAIN, COUNTRY)
    grid = reread(palette[country], kind, **options)
    assert VOLCANIC not in grid
    assert np.mean(grid == country) > 0.985


@LOSSY
def test_compression_keeps_a_small_volcano_and_most_of_a_thin_river(kind, options):
    codes = Image.new("L", (200, 200), TEMPERATE)
    ImageDraw.Draw(codes).line([10, 20, 190, 90], RIVER, 2)
    ImageDraw.Draw(codes).circle([100, 150], 2, VOLCANIC)
    grid = reread(PAINT[codes], kind, **options)
    assert grid[150, 100] == VOLCANIC
    assert spread((grid == RIVER).view(np.uint8), 7)[np.asarray(codes) == RIVER].mean() > 0.8


@pytest.mark.parametrize("way", [Image.Resampling.BOX, Image.Resampling.BILINEAR, Image.Resampling.LANCZOS])
def test_a_soft_coast_is_no_mountain_range(way):
    coast = np.where(ISLAND == OCEANIC, OCEANIC, TEMPERATE)
    pixels = np.asarray(Image.fromarray(PAINT[coast]).resize((400, 320), way))
    assert MOUNTAIN in nearest(pixels)
    assert count(reread(pixels))[Terrain.TEMPERATE] == pytest.approx(283_231 / 4, rel=0.005)
    assert {*np.unique(reread(pixels))} == {OCEANIC, TEMPERATE}


def test_tiles_leave_no_seams(monkeypatch):
    body = saved(PAINT[COUNTRY], "JPEG")
    monkeypatch.setattr(reader, "TILE", 1000)
    whole = read_map(body)
    monkeypatch.setattr(reader, "TILE", 100)
    assert np.array_equal(read_map(body).grid, whole.grid)
    assert read_map(body).terrain == count(whole.grid)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize(("sea", "misread"), [((64, 224, 208), RIVER), ((255, 255, 255), SNOW)])
def test_a_background_can_be_reassigned(kind, sea, misread):
    island, palette = np.where(ISLAND == SNOW, MOUNTAIN, ISLAND), PAINT.copy()
    palette[OCEANIC] = sea
    body = saved(palette[island], kind)
    (background,) = (swatch for swatch in read_map(body).colours if 220_000 < swatch.pixels < 230_000)
    assert background.terrain.code == misread
    reading = read_map(body, {background.colour: Terrain.OCEANIC, "no colour": Terrain.SAND})
    assert reading.terrain == pytest.approx(count(island), abs=300)
    assert misread not in reading.grid[:, :150]


def test_so_can_a_pencil_line():
    pixels = PAINT[ISLAND]
    pixels[300, 100:200] = 237, 28, 36
    assert (read_map(saved(pixels), {"#ed1c24": Terrain.RIVER}).grid[300, 100:200] == RIVER).all()


def test_the_preview_is_a_small_copy():
    preview = Image.open(BytesIO(read_map(saved(PAINT[ISLAND])).preview())).convert("RGB")
    assert preview.width < 800
    assert preview.getpixel((0, 0)) == tuple(PAINT[OCEANIC])

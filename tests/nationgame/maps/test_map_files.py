import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from stateroom.engine import Malformed
from stateroom.engine.limits import PICTURE_BYTES
from stateroom.games.nationgame.maps.reader import read_map
from stateroom.games.nationgame.maps.terrain import LEAST_LAND, MOST_LAND, size_fault
from tests.nationgame.maps.conftest import (
    ISLAND,
    MOUNTAIN,
    OCEANIC,
    PAINT,
    SNOW,
    TEMPERATE,
    VOLCANIC,
    reread,
    saved,
)

GRID = ISLAND[::4, ::4]
PICTURE = Image.fromarray(PAINT[GRID])


def png(width, height, depth, kind, rows=(), **more):
    """Pillow cannot write all that it reads."""
    chunks = {"IHDR": struct.pack(">IIBB3x", width, height, depth, kind), **more}
    chunks |= {"IDAT": zlib.compress(b"".join(b"\0" + row for row in rows)), "IEND": b""}
    bodies = [name.encode() + data for name, data in chunks.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body)) for body in bodies
    )


@pytest.mark.parametrize("kind", ["PNG", "BMP", "GIF", "TIFF", "WEBP"])
@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_a_lossless_file_reads_exactly(kind, mode):
    picture = PICTURE.convert(mode, palette=Image.Palette.ADAPTIVE)
    assert np.array_equal(reread(picture, kind, lossless=True), GRID)


@pytest.mark.parametrize("kind", ["TIFF", "JPEG"])
def test_printers_colours(kind):
    assert np.mean(reread(PICTURE.convert("CMYK"), kind) == GRID) > 0.99


@pytest.mark.parametrize("kind", ["PNG", "GIF", "TIFF", "WEBP"])
def test_what_is_transparent_is_sea_whatever_lies_beneath(kind):
    pixels = np.dstack([PAINT[GRID], np.full(GRID.shape, 255, np.uint8)])
    pixels[GRID == OCEANIC] = 0
    assert np.array_equal(reread(pixels, kind, lossless=True, exact=True), GRID)


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bits_of_grey(kind):
    assert reread(np.array([[900, 32_000, 65_000]], np.uint16), kind).tolist() == [[VOLCANIC, MOUNTAIN, SNOW]]


def test_sixteen_bits_of_colour_with_one_transparent():
    rows = [row.tobytes() for row in (PAINT[GRID].astype(int) * 257).astype(">u2")]
    body = png(*PICTURE.size, 16, 2, rows, tRNS=b"\xff" * 6)
    assert np.array_equal(read_map(body).grid, np.where(GRID == SNOW, OCEANIC, GRID))


def test_two_bits_of_grey_with_one_transparent():
    body = png(4, 1, 2, 0, [bytes([0b00_01_10_11])], tRNS=b"\0\3")
    assert read_map(body).grid[0, [0, 2, 3]].tolist() == [VOLCANIC, MOUNTAIN, OCEANIC]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_rotation_tag_is_obeyed(kind, orientation):
    codes = Image.fromarray(GRID)
    codes.getexif()[ExifTags.Base.Orientation] = orientation
    reading = read_map(saved(PICTURE, kind, exif=codes.getexif()))
    assert np.mean(reading.grid == np.asarray(ImageOps.exif_transpose(codes))) > 0.99
    assert reading.original.shape[:2] == reading.grid.shape


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_damaged_tags_do_not_spoil_a_picture(kind):
    assert np.mean(reread(PICTURE, kind, exif=b"Exif\0\0nonsense here") == GRID) > 0.99


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("shape", [(1, 1), (2, 3), (1, 700), (513, 1)])
def test_any_shape(kind, shape):
    grid = np.full(shape, TEMPERATE)
    assert np.array_equal(reread(PAINT[grid], kind), grid)


@pytest.mark.parametrize("kind", ["PNG", "BMP", "GIF", "JPEG", "TIFF", "WEBP"])
def test_a_file_cut_short_is_refused(kind):
    body = saved(PICTURE, kind)
    with pytest.raises(Malformed, match="cut short"):
        read_map(body[: len(body) // 2])


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("size", [(8000, 8001), (12_000, 12_000), (60_000, 60_000)])
def test_too_many_pixels_are_refused_from_the_header(size):
    with pytest.raises(Malformed, match="64 million pixels"):
        read_map(png(*size, 8, 2))


def test_a_webp_may_have_half_as_many_since_it_takes_three_times_the_memory():
    body = bytearray(saved(PICTURE, "WEBP", lossless=True))
    body[21:25] = (5999 | 5999 << 14).to_bytes(4, "little")  # its width and height, each less one
    with pytest.raises(Malformed, match="a WebP half as many"):
        read_map(bytes(body))


def test_too_many_bytes_are_refused():
    with pytest.raises(Malformed, match="50 MB"):
        read_map(saved(PICTURE).ljust(PICTURE_BYTES + 1))


def test_both_limits_of_land_are_legal():
    sizes = LEAST_LAND - 1, LEAST_LAND, MOST_LAND, MOST_LAND + 1
    assert [size_fault(size) is None for size in sizes] == [False, True, True, False]

"""Reads a picture as a map (N1, N2)."""

from collections.abc import Mapping
from io import BytesIO

import numpy as np
from msgspec import Struct
from PIL import Image

from stateroom.engine import Malformed, _
from stateroom.games.nationgame.maps.grid import Grid, count, to_png
from stateroom.games.nationgame.maps.terrain import COLOURS, LEAST_LAND, MOST_LAND, SHOWN, Terrain


class Swatch(Struct, frozen=True):
    colour: str
    terrain: Terrain
    pixels: int


class Reading(Struct, frozen=True):
    grid: Grid
    width: int
    height: int
    terrain: dict[Terrain, int]
    land_km2: int
    colours: list[Swatch]

    def preview(self) -> bytes:
        return to_png(self.grid)


def read_map(body: bytes, reassigned: Mapping[str, Terrain] = {}) -> Reading:
    try:
        picture = Image.open(BytesIO(body)).convert("RGB")
    except OSError:
        raise Malformed(_("This is not a picture.")) from None
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for colours in COLOURS.values() for colour in colours for level in colour])
    codes = np.array([terrain.code for terrain, colours in COLOURS.items() for _colour in colours], np.uint8)
    grid = codes[np.asarray(picture.quantize(palette=palette, dither=Image.Dither.NONE))]
    terrain = count(grid)
    colours = [Swatch(SHOWN[each], each, pixels) for each, pixels in terrain.items()]
    return Reading(grid, *picture.size, terrain, grid.size - terrain[Terrain.OCEANIC], colours)


def size_fault(land_km2: int) -> str | None:
    if LEAST_LAND <= land_km2 <= MOST_LAND:
        return None
    text = _("This map has {land:,} km² of land, and a nation needs {least:,} to {most:,}.")
    return text.format(land=land_km2, least=LEAST_LAND, most=MOST_LAND)

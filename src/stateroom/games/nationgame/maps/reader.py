"""Reads a picture as a map (N1, N2)."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from itertools import product

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from PIL import Image

from stateroom.engine import _
from stateroom.games.nationgame.maps.edges import REACH, Edges
from stateroom.games.nationgame.maps.grid import Grid
from stateroom.games.nationgame.maps.paints import NUMBER, Paints
from stateroom.games.nationgame.maps.picture import Picture, channels, upright
from stateroom.games.nationgame.maps.runs import Runs
from stateroom.games.nationgame.maps.terrain import LEAST_LAND, MOST_LAND, TERRAINS, Terrain

TILE = 512  # small enough for the processor's cache, and for other threads to get their turn


class Swatch(Struct, frozen=True):
    colour: str  # as #rrggbb
    terrain: Terrain
    pixels: int


class Reading(Struct, frozen=True, eq=False):
    grid: Grid
    colours: list[Swatch]  # largest first; every pixel is under one of them
    original: NDArray[np.uint8]  # scaled down

    @property
    def width(self) -> int:
        return int(self.grid.shape[1])

    @property
    def height(self) -> int:
        return int(self.grid.shape[0])

    @property
    def terrain(self) -> dict[Terrain, int]:
        return {
            kind: sum(swatch.pixels for swatch in self.colours if swatch.terrain is kind) for kind in TERRAINS
        }

    @property
    def land_km2(self) -> int:
        return self.grid.size - self.terrain[Terrain.OCEANIC]

    def preview(self) -> bytes:
        """A small PNG of the original."""
        file = BytesIO()
        Image.fromarray(self.original).quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG")
        return file.getvalue()


def read_map(body: bytes, reassigned: Mapping[str, Terrain] = {}) -> Reading:
    """Raises Malformed for a file that cannot be used. The keys of `reassigned` are swatches' colours."""
    picture = Picture(body)
    paints = Paints(picture.sample, picture.is_lossless, reassigned)
    grid, pixels = np.empty(picture.image.size[::-1], np.uint8), np.zeros(len(paints.codes))
    for place, runs in _tiles(picture, paints):
        grid[place] = runs.expand(paints.codes.take(runs.values))
        pixels += np.bincount(runs.values, runs.lengths, len(pixels))
    swatches = [
        Swatch(paints.names[at], TERRAINS[paints.codes[at]], int(pixels[at]))
        for at in np.argsort(-pixels, kind="stable")
        if pixels[at]
    ]
    return Reading(upright(grid, picture.turn), swatches, upright(channels(picture.sample), picture.turn))


def size_fault(land_km2: int) -> str | None:
    if LEAST_LAND <= land_km2 <= MOST_LAND:
        return None
    text = _("This map has {land:,} km² of land, and a nation needs {least:,} to {most:,}.")
    return text.format(land=land_km2, least=LEAST_LAND, most=MOST_LAND)


def _tiles(picture: Picture, paints: Paints) -> Iterator[tuple[tuple[slice, slice], Runs]]:
    """Each tile's place, and its paints' numbers. It is read with a margin, so that no seam shows."""
    edges, margin = Edges(paints), REACH + 1
    for top, left in product(range(0, picture.image.height, TILE), range(0, picture.image.width, TILE)):
        runs = Runs(picture.piece(left - margin, top - margin, left + TILE + margin, top + TILE + margin))
        labels = paints.label(runs.values)
        edges.sharpen(runs, labels)
        numbers = runs.expand(labels & NUMBER)[min(top, margin) :, min(left, margin) :]
        yield np.s_[top : top + TILE, left : left + TILE], Runs(numbers[:TILE, :TILE])

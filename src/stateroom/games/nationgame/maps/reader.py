"""Reads a picture as a map (N1, N2)."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from stateroom.games.nationgame.maps.edges import REACH, Edges
from stateroom.games.nationgame.maps.grid import Grid
from stateroom.games.nationgame.maps.paints import NUMBER, Paints
from stateroom.games.nationgame.maps.picture import Picture, channels
from stateroom.games.nationgame.maps.runs import Runs
from stateroom.games.nationgame.maps.terrain import TERRAINS, Swatch, Terrain

TILE = 512  # small enough for the processor's cache, and for other threads to get their turn


class Reading:
    def __init__(self, grid: Grid, colours: list[Swatch], original: NDArray[np.uint8]) -> None:
        """Every pixel is under one of the colours, the largest first. The original is scaled down."""
        self.grid, self.colours, self.original = grid, colours, original
        self.height, self.width = grid.shape
        self.terrain = {kind: sum(it.pixels for it in colours if it.terrain is kind) for kind in TERRAINS}
        self.land_km2 = grid.size - self.terrain[Terrain.OCEANIC]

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
    return Reading(picture.upright(grid), swatches, picture.upright(channels(picture.sample)))


def _tiles(picture: Picture, paints: Paints) -> Iterator[tuple[tuple[slice, slice], Runs]]:
    """Each tile's place, and its paints' numbers. It is read with a margin, so that no seam shows."""
    edges, margin = Edges(paints), REACH + 1
    for top, left in product(range(0, picture.image.height, TILE), range(0, picture.image.width, TILE)):
        runs = Runs(picture.piece(left - margin, top - margin, left + TILE + margin, top + TILE + margin))
        labels = paints.label(runs.values)
        edges.sharpen(runs, labels)
        numbers = runs.expand(labels & NUMBER)[min(top, margin) :, min(left, margin) :]
        yield np.s_[top : top + TILE, left : left + TILE], Runs(numbers[:TILE, :TILE])

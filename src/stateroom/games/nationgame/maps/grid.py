"""A map as an array of terrain codes, and as the PNG that is both stored and shown."""

from functools import lru_cache
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from stateroom.games.nationgame.maps.terrain import SHOWN, TERRAINS, Terrain

Grid = NDArray[np.uint8]  # [y, x]

PALETTE = bytes.fromhex("".join(SHOWN[terrain].removeprefix("#") for terrain in TERRAINS))


def to_png(grid: Grid) -> bytes:
    picture, file = Image.fromarray(grid), BytesIO()
    picture.putpalette(PALETTE)
    picture.save(file, "PNG")
    return file.getvalue()


@lru_cache(maxsize=8)
def from_png(body: bytes) -> Grid:
    """Of a PNG that `to_png` wrote. Callers share the grid, so it is read-only."""
    return np.asarray(Image.open(BytesIO(body), formats=["PNG"]))


def count(grid: Grid) -> dict[Terrain, int]:
    return {terrain: int(np.count_nonzero(grid == terrain.code)) for terrain in TERRAINS}


def spread(marks: NDArray[np.uint8], reach: int) -> NDArray[np.uint8]:
    """Gives each pixel the bits of all those within so many rows and columns of it."""
    marks, reached = marks.copy(), 0
    while step := min(reached + 1, reach - reached):
        for lines in (marks, marks.T):
            before = lines.copy("K")
            lines[step:] |= before[:-step]
            lines[:-step] |= before[step:]
        reached += step
    return marks


def look_up(table: NDArray[np.uint8], indices: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """`table[indices]`, several times faster."""
    found = indices.tobytes().translate(table.tobytes().ljust(256, b"\0"))
    return np.frombuffer(found, np.uint8).reshape(indices.shape)

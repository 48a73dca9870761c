"""A map as an array of terrain codes, and as the PNG that is both stored and shown."""

from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from stateroom.games.nationgame.maps.terrain import SHOWN, TERRAINS, Terrain

Grid = NDArray[np.uint8]  # [y, x]

PALETTE = bytes.fromhex("".join(SHOWN[terrain].removeprefix("#") for terrain in TERRAINS))


def to_png(grid: Grid, clear: Terrain | None = None) -> bytes:
    picture, file = Image.fromarray(grid), BytesIO()
    picture.putpalette(PALETTE)
    picture.save(file, "PNG", transparency=clear.code if clear else None)
    return file.getvalue()


def spread(marks: NDArray[np.uint8], reach: int) -> NDArray[np.uint8]:
    """Gives each pixel the bits of all those within so many rows and columns of it."""
    height, width = marks.shape
    padded = np.zeros((height + 2 * reach + 1, width + 2 * reach), np.uint8)
    padded[reach : reach + height, reach : reach + width] = marks
    flat = padded.ravel()  # much faster than by rows
    for stride in (1, padded.shape[1]):
        span = 1
        while step := min(span, 2 * reach + 1 - span):
            flat, span = flat[: -step * stride] | flat[step * stride :], span + step
    return flat[: height * padded.shape[1]].reshape(height, -1)[:, :width]

"""Pixels as runs of one colour, which in a painted map are long. Working by runs is what makes reading fast."""

import numpy as np
from numpy.typing import NDArray

from stateroom.games.nationgame.maps.picture import Packed


class Runs:
    def __init__(self, pixels: Packed) -> None:
        flat, self.shape = pixels.ravel(), pixels.shape
        is_start = np.ones(len(flat) + 1, bool)
        np.not_equal(flat[1:], flat[:-1], out=is_start[1:-1])
        is_start[:: self.shape[1]] = True
        bounds = np.flatnonzero(is_start)
        self.starts, self.lengths = bounds[:-1], np.diff(bounds)
        self.colours = flat.take(self.starts)

    def expand(self, values: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """From a value for each run to one for each pixel."""
        return values.repeat(self.lengths).reshape(self.shape)

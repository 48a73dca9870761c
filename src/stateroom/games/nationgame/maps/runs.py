"""Pixels as runs of one value. In a painted map they are long, which is what makes reading fast."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


class Runs:
    def __init__(self, pixels: NDArray[Any]) -> None:
        self.flat = flat = pixels.ravel()
        self.shape = pixels.shape
        is_start = np.ones(len(flat) + 1, bool)
        np.not_equal(flat[1:], flat[:-1], out=is_start[1:-1])
        is_start[:: self.shape[1]] = True
        bounds = np.flatnonzero(is_start)
        self.starts, self.lengths = bounds[:-1], np.diff(bounds)
        self.values = flat.take(self.starts)

    def are_thick(self, at: NDArray[np.intp]) -> NDArray[np.bool]:
        """Whether each of these runs is part of a patch, rather than a line."""
        middles, lengths = self.starts[at] + self.lengths[at] // 2, self.lengths[at]
        beside = self.flat.take([middles - self.shape[1], middles + self.shape[1]], mode="clip")
        return np.asarray((lengths >= 4) & (beside == self.values[at]).any(axis=0))

    def expand(self, values: NDArray[Any]) -> NDArray[np.uint8]:
        """From a value for each run to one for each pixel."""
        return values.repeat(self.lengths).reshape(self.shape)

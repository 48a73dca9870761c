"""Undoes soft edges and compression, whose blends of two paints look like a third.

Halfway from grass to sea is a grey, which N2 alone would read as mountains along every coast.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from stateroom.games.nationgame.maps.blends import AS_IT_IS, Blends
from stateroom.games.nationgame.maps.grid import spread
from stateroom.games.nationgame.maps.memo import Memo
from stateroom.games.nationgame.maps.paints import CERTAIN, CLOSE, NUMBER, Labels, Paints
from stateroom.games.nationgame.maps.runs import Runs
from stateroom.games.nationgame.maps.terrain import Terrain

REACH = 7  # how far from an area its colour may bleed, in pixels


class Edges:
    def __init__(self, paints: Paints) -> None:
        self.paints = paints
        # Compression can leave no clean area in a busy corner. Any main terrain may be there, but a volcano.
        harmless = {*paints.codes[: paints.main].tolist()} - {Terrain.VOLCANIC.code}
        self.anywhere = 0 if paints.is_lossless else sum(1 << code for code in harmless)

    @cached_property
    def unmix(self) -> Memo:
        return Memo(Blends(self.paints).unmix)

    def sharpen(self, runs: Runs, labels: Labels) -> None:
        """Gives each doubtful run the paint that it most likely had."""
        if labels.min() >= CERTAIN or labels.min() == labels.max():
            return
        numbers = labels & NUMBER
        terrains = (1 << self.paints.codes).take(numbers)
        nearby = spread(_areas(runs.expand(terrains | labels & CLOSE)), REACH).take(runs.starts)
        nearby[nearby == 0] = self.anywhere
        is_doubtful = (terrains & nearby == 0) | (numbers >= self.paints.main) | (labels < CLOSE)
        at = np.flatnonzero(is_doubtful & (labels < CERTAIN) & (nearby > 0))
        if self.paints.is_lossless:
            at = at[~runs.are_thick(at)]
        colours = runs.values[at]
        coarse = colours >> 3 & 31 | colours >> 6 & 31 << 5 | colours >> 9 & 31 << 10
        found = self.unmix(coarse | nearby[at].astype(np.uint32) << 15)
        labels[at] = np.where(found == AS_IT_IS, labels[at], found)


def _areas(marks: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Keeps the marks that are amid 3 × 3 pixels close to a paint, or 7 × 7 of any shade."""
    small = ~spread(~marks, 1)
    return np.asarray((small * (small >= CLOSE) | ~spread(~small, 2)) & ~np.uint8(CLOSE))

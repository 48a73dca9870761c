"""Which blend of two paints explains a colour best, given the terrains nearby."""

import numpy as np
from numpy.typing import NDArray

from stateroom.games.nationgame.maps.memo import Keys
from stateroom.games.nationgame.maps.paints import LOOSE, SHADE, Labels, Paints
from stateroom.games.nationgame.maps.terrain import TERRAINS, Terrain

Points = NDArray[np.floating]

# Brightness and two of hue, which compression treats apart.
AS_SEEN = np.array([[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]], np.float32).T
BRIGHTNESSES = np.arange(256, dtype=np.float32)[:, None]
HUES = np.indices((32, 32), np.float32).reshape(2, -1).T * 8 - 124
HUE_WEIGHT = 0.7
RIVER_HUE = 0.4  # how much more of a blend’s hues count as river
OVERSHOOT = 0.2  # compression and sharpening push an edge's colours apart

# What it costs, as a distance in colour, to suppose a line or a dot of a terrain that has no area nearby.
# Rivers are often thin, and a false sea or volcano destroys cities.
THIN = {
    Terrain.RIVER: 4,
    Terrain.TEMPERATE: 6,
    Terrain.SAND: 16,
    Terrain.MOUNTAIN: 28,
    Terrain.SNOW: 32,
    Terrain.OCEANIC: 35,
    Terrain.VOLCANIC: 52,
}
UNUSED = 16  # more, if the paint fills no area anywhere
ON_A_BORDER = 14  # and more where two terrains meet, as stray colours are commonest there
BLACK = 32  # the brightest that a volcano with no area may be
NEVER = 999

AS_IT_IS = 255


class Blends:
    """Each runs from its own paint halfway to another."""

    def __init__(self, paints: Paints) -> None:
        is_main = np.arange(len(paints.codes)) < paints.main
        may_fill = is_main | ~np.isin(paints.codes, paints.codes[is_main])
        self.own, other = np.nonzero(may_fill[:, None] | may_fill)
        seen = paints.colours.astype(np.float32) @ AS_SEEN
        starts, lines = seen[self.own], (seen[other] - seen[self.own]) / 2
        # Hue is kept at half the resolution, so a thin river has less than half of its own.
        is_river = (paints.codes == Terrain.RIVER.code) * (0 if paints.is_lossless else RIVER_HUE)
        lines[:, 1:] *= (1 + is_river[self.own] - is_river[other])[:, None]
        self.by_brightness = _misses(BRIGHTNESSES, starts[:, :1], lines[:, :1]).astype(np.int16)
        self.by_hue = (_misses(HUES, starts[:, 1:], lines[:, 1:]) * HUE_WEIGHT).astype(np.int16)

        nearby = np.arange(2 ** len(TERRAINS))[:, None]
        costs = np.array([THIN[TERRAINS[code]] for code in paints.codes]) + UNUSED * ~is_main
        costs = costs + ON_A_BORDER * (np.bitwise_count(nearby) > 1)
        # Where dark blue meets yellow, their hues cancel, and a speck of sea comes out black.
        is_shore = nearby & (1 << Terrain.OCEANIC.code | 1 << Terrain.SAND.code) > 0
        costs += NEVER * is_shore * (paints.codes == Terrain.VOLCANIC.code)
        costs[(nearby >> paints.codes & 1 > 0) & may_fill] = 0
        self.by_nearby = (costs[:, self.own] + costs[:, other]).astype(np.int16)
        self.is_volcanic = paints.codes[self.own] == Terrain.VOLCANIC.code
        self.most = SHADE if paints.are_few else np.inf

    def unmix(self, keys: Keys) -> Labels:
        """A key is five bits each of red, green and blue, then a bit for each terrain nearby."""
        nearby = keys >> 15
        colours = ((keys[:, None] >> [0, 5, 10] & 31) * 8 + 4).astype(np.float32)
        brightness, blue, red = (colours @ AS_SEEN).astype(int).T
        misses = self.by_hue[(blue + 128) // 8 * 32 + (red + 128) // 8]
        misses += self.by_brightness[brightness]
        misses += self.by_nearby[nearby]
        is_faint = (brightness > BLACK) & (nearby & 1 << Terrain.VOLCANIC.code == 0)
        misses[np.ix_(is_faint, self.is_volcanic)] += NEVER
        labels = np.where(misses.min(axis=1) > self.most, AS_IT_IS, self.own[misses.argmin(axis=1)] + LOOSE)
        return labels.astype(np.uint8)


def _misses(points: Points, starts: Points, lines: Points) -> Points:
    """How far each point is from each line. Of lines that pass as near, the one that starts nearest wins."""
    offsets, steps = points.T[:, :, None] - starts.T[:, None], lines.T[:, None]
    shares = ((offsets * steps).sum(axis=0) / (1 + (steps**2).sum(axis=0))).clip(-OVERSHOOT, 1)
    return np.asarray(np.linalg.norm(offsets - shares * steps, axis=0) + np.linalg.norm(offsets, axis=0) / 20)

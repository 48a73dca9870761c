"""The paints that a picture was made with, and which of them each colour is (N2)."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from stateroom.games.nationgame.maps.grid import PALETTE
from stateroom.games.nationgame.maps.memo import Memo
from stateroom.games.nationgame.maps.picture import Packed, channels
from stateroom.games.nationgame.maps.terrain import COLOURS, TERRAINS, Terrain

Colours = NDArray[np.int32]  # a row of red, green and blue for each
Labels = NDArray[np.uint8]  # a paint's number, plus one of these for how well the pixel fits it:
LOOSE, CLOSE, CERTAIN = 64, 128, 192
NUMBER = 63

MOST_PAINTS = 21  # of each kind: main, pencilled and listed
SHADE = 16  # colours that differ by no more in any channel are shades of one paint

LISTED = np.array([colour for terrain in TERRAINS for colour in COLOURS[terrain]], np.int32)
LISTED_CODES = np.array([terrain.code for terrain in TERRAINS for _colour in COLOURS[terrain]], np.uint8)
OURS = np.frombuffer(PALETTE, np.uint8).reshape(-1, 3).astype(np.int32)


class Paints:
    """First the main colours, which fill areas. Then others, for whatever is too thin to."""

    def __init__(self, sample: Packed, is_lossless: bool, reassigned: Mapping[str, Terrain]) -> None:
        self.is_lossless = is_lossless
        main = _extended(LISTED[:0], _commonest(_flat(sample), 4), SHADE if is_lossless else 2 * SHADE)
        used = _commonest(sample, 1) if is_lossless else main
        self.are_few = is_lossless and len(used) <= 2 * MOST_PAINTS  # so the edges are hard, or nearly
        pencils = used if self.are_few else main
        self.colours, self.main = _extended(_extended(main, pencils, SHADE), LISTED, SHADE), len(main)
        self.names = ["#{:02x}{:02x}{:02x}".format(*colour) for colour in self.colours]
        self.codes = _nearest_terrain(self.colours)
        for number, name in enumerate(self.names):
            if name in reassigned:
                self.codes[number] = reassigned[name].code
        self.label = Memo(self._label)

    def _label(self, packed: Packed) -> Labels:
        colours = channels(packed).astype(np.int32) + (0 if self.is_lossless else 4)  # amid the bits dropped
        distances = _distances(colours, self.colours)
        if self.is_lossless:
            distances[_nearest_terrain(colours)[:, None] != _nearest_terrain(self.colours)] = np.inf
        numbers = distances.argmin(axis=1)
        gaps = abs(colours - self.colours[numbers]).max(axis=1)
        fits = np.where(gaps <= (SHADE * 1.5 if self.is_lossless else SHADE), CLOSE, LOOSE)
        if self.is_lossless:
            exact = np.vstack([self.colours[: self.main], OURS])
            fits[_within(SHADE, colours, LISTED) | _within(0, colours, exact)] = CERTAIN
        return np.asarray(numbers + fits, np.uint8)


def _flat(sample: Packed) -> Packed:
    """The pixels that are much like their four neighbours."""
    coarse = sample & 0xF8F8F8
    around = coarse[:-2, 1:-1], coarse[2:, 1:-1], coarse[1:-1, :-2], coarse[1:-1, 2:]
    return np.asarray(sample[1:-1, 1:-1][np.all([side == coarse[1:-1, 1:-1] for side in around], axis=0)])


def _commonest(pixels: Packed, least: int) -> Colours:
    packed, counts = np.unique_counts(pixels)
    return channels(packed[np.argsort(-counts, kind="stable")][: np.sum(counts >= least)]).astype(np.int32)


def _extended(paints: Colours, colours: Colours, shade: int) -> Colours:
    """With the first of the colours that are not shades of a paint, or of each other."""
    colours = colours[~_within(shade, colours, paints)]
    for _paint in range(MOST_PAINTS):
        paints, colours = np.vstack([paints, colours[:1]]), colours[~_within(shade, colours, colours[:1])]
    return paints


def _nearest_terrain(colours: Colours) -> NDArray[np.uint8]:
    return np.asarray(LISTED_CODES[_distances(colours, LISTED).argmin(axis=1)])


def _distances(colours: Colours, others: Colours) -> NDArray[np.float32]:
    """Squared, from each to each. The sums are small enough to be exact."""
    return np.asarray(sum((colours[:, at, None] - others[:, at]) ** 2 for at in range(3)), np.float32)


def _within(most: int, colours: Colours, others: Colours) -> NDArray[np.bool]:
    """Whether each colour is so near to one of the others, in every channel."""
    red, green, blue = (abs(colours[:, at] - others[:, at, None]) <= most for at in range(3))
    return np.asarray((red & green & blue).any(axis=0))

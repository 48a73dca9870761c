"""The paints that a picture was made with, and which of them each colour is (N2)."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from stateroom.games.nationgame.maps.grid import PALETTE
from stateroom.games.nationgame.maps.memo import Memo
from stateroom.games.nationgame.maps.picture import Packed, channels
from stateroom.games.nationgame.maps.terrain import COLOURS, Terrain

Colours = NDArray[np.int32]  # a row of red, green and blue for each
Labels = NDArray[np.uint8]  # a paint's number, plus one of these for how well the pixel fits it:
LOOSE, CLOSE, CERTAIN = 64, 128, 192
NUMBER = 63

MOST_MAIN = 24
SHADE = 16  # colours that differ by no more in any channel are shades of one paint

LISTED = np.array([colour for colours in COLOURS.values() for colour in colours], np.int32)
LISTED_CODES = np.array([terrain.code for terrain, colours in COLOURS.items() for _colour in colours], np.uint8)
OURS = np.frombuffer(PALETTE, np.uint8).reshape(-1, 3).astype(np.int32)


class Paints:
    """First the main colours, which fill areas. Then the listed ones, for whatever is too thin to."""

    def __init__(self, sample: Packed, is_lossless: bool, reassigned: Mapping[str, Terrain]) -> None:
        self.is_lossless = is_lossless
        self.chosen = {ImageColor.getrgb(colour): terrain for colour, terrain in reassigned.items()}
        self.colours = _main_colours(sample, SHADE if is_lossless else 2 * SHADE)
        self.main = len(self.colours)
        self._add(LISTED)
        self.label = Memo(self._label)

    def _add(self, colours: Colours) -> None:
        for colour in colours:
            if not _within(SHADE, colour[None], self.colours)[0]:
                self.colours = np.vstack([self.colours, colour])
        self.codes = _nearest_terrain(self.colours)
        for chosen, terrain in self.chosen.items():
            gaps = abs(self.colours - chosen).max(axis=1)
            if gaps.min() <= SHADE:
                self.codes[gaps.argmin()] = terrain.code

    def _label(self, packed: Packed) -> Labels:
        colours = channels(packed).astype(np.int32)
        known = len(self.colours)
        if self.is_lossless and len(colours) <= min(8, NUMBER - known):
            self._add(colours)  # so few are no soft edge, but a pencil line or a dot
        distances = _distances(colours, self.colours)
        if self.is_lossless:
            distances[_nearest_terrain(colours)[:, None] != _nearest_terrain(self.colours)] = np.inf
        numbers = distances.argmin(axis=1)
        gaps = abs(colours - self.colours[numbers]).max(axis=1)
        fits = np.where(gaps <= SHADE, CLOSE, LOOSE)
        if self.is_lossless:
            exact = np.vstack([self.colours[: self.main], OURS])
            fits[_within(SHADE, colours, LISTED) | _within(0, colours, exact)] = CERTAIN
        return np.asarray(numbers + fits, np.uint8)


def _main_colours(sample: Packed, shade: int) -> Colours:
    """The commonest colours of the flat areas, no two of them shades of one."""
    coarse = sample & 0xF8F8F8
    middle = coarse[1:-1, 1:-1]
    is_flat = (middle == coarse[:-2, 1:-1]) & (middle == coarse[2:, 1:-1]) & (middle == coarse[1:-1, :-2]) & (middle == coarse[1:-1, 2:])
    packed, counts = np.unique_counts(sample[1:-1, 1:-1][is_flat])
    left = channels(packed[np.argsort(-counts, kind="stable")][: np.sum(counts >= 4)]).astype(np.int32)
    main = left[:0]
    while len(left) and len(main) < MOST_MAIN:
        main = np.vstack([main, left[0]])
        left = left[~_within(shade, left, left[:1])]
    return main


def _nearest_terrain(colours: Colours) -> NDArray[np.uint8]:
    return np.asarray(LISTED_CODES[_distances(colours, LISTED).argmin(axis=1)])


def _distances(colours: Colours, others: Colours) -> NDArray[np.float32]:
    """Squared, from each to each. The sums are small enough to be exact."""
    return np.asarray(sum((colours[:, at, None] - others[:, at]) ** 2 for at in range(3)), np.float32)


def _within(most: int, colours: Colours, others: Colours) -> NDArray[np.bool]:
    """Whether each colour is so near to one of the others, in every channel."""
    red, green, blue = (abs(colours[:, at, None] - others[:, at]) <= most for at in range(3))
    return np.asarray((red & green & blue).any(axis=1))

"""A country from a seed.

It uses only whole numbers and arithmetic that every machine rounds alike, so a seed is the same everywhere.
"""

from hashlib import shake_128
from heapq import heappop, heappush
from itertools import product
from math import isqrt

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from stateroom.games.nationgame.maps.grid import Grid, spread
from stateroom.games.nationgame.maps.terrain import LEAST_LAND, MOST_LAND, Terrain

Field = NDArray[np.floating]
Mask = NDArray[np.bool]
Cell = tuple[int, int]

STREAM = 170  # the rain that makes a river


def generate(seed: str, land_km2: int = 240_000) -> Grid:
    """With exactly so much land, or the nearest amount that N1 allows."""
    return Country(seed, min(max(land_km2, LEAST_LAND), MOST_LAND)).paint()


class Country:
    def __init__(self, seed: str, land_km2: int) -> None:
        self.seed, self.height = seed, isqrt(land_km2 * 7 // 4)
        self.width = self.height * 5 // 4
        self.y, self.x = np.indices((self.height, self.width), np.float32, sparse=True)
        self.altitude = self._dome() + self._noise("coast", 4, octaves=6, roughness=0.54) * 0.8
        self.land = _highest(self.altitude, land_km2)
        self.altitude -= self.altitude[self.land].min()

    def paint(self) -> Grid:
        grid = np.where(self.land, Terrain.TEMPERATE.code, Terrain.OCEANIC.code).astype(np.uint8)
        ridges = self._ridges()
        mountains = self._share(0.10, ridges)
        dryness = self._noise("desert", 3, octaves=6, roughness=0.55) - ridges.clip(0) * 0.3
        grid[self._beaches() | self._share(0.08, dryness)] = Terrain.SAND.code
        grid[mountains] = Terrain.MOUNTAIN.code
        grid[self._rivers(mountains) & ~mountains] = Terrain.RIVER.code
        grid[self._share(0.018, ridges)] = Terrain.SNOW.code
        return self._with_volcanoes(grid, mountains)

    def _dome(self) -> Field:
        """High in the middle, and so low at the frame that there is always sea."""
        across, down = (self.x * 2 / self.width - 1) ** 2, (self.y * 2 / self.height - 1) ** 2
        out, rim = across + down, np.square(np.square(np.square(np.maximum(across, down))))
        return np.asarray((1 - out * 2).clip(0) * 0.5 - out * 0.8 - rim * 3)

    def _ridges(self) -> Field:
        """Highest along winding lines, well inland."""
        lines = -abs(self._noise("ranges", 3, octaves=3, roughness=0.45))
        crags = -abs(self._noise("crags", 18, octaves=3, roughness=0.55))
        passes = self._noise("passes", 4, octaves=2)
        return np.asarray(lines + crags * 0.22 + passes * 0.2 + self.altitude.clip(-1, 0.5) * 0.7)

    def _beaches(self) -> Mask:
        shore = spread((~self.land).view(np.uint8), self.height // 70).view(bool)
        is_low = self.altitude < self._noise("beaches", 7, octaves=2) * 0.12 + 0.03
        return np.asarray(self.land & shore & is_low)

    def _rivers(self, mountains: Mask) -> Mask:
        """Rain falls on a coarse lattice, most on the mountains, and shows where enough has gathered."""
        step = self.height // 120
        valleys = self._noise("valleys", 10, octaves=4, roughness=0.7)
        ground = self.altitude * 0.5 + valleys * 0.22 + mountains * np.float32(0.3)
        downstream = _drainage(ground[::step, ::step], self.land[::step, ::step])
        flow = np.where(mountains[::step, ::step], 5, 1)
        nudges = self._chances("bends", 2 * flow.size).reshape(*flow.shape, 2) - 0.5
        points = ((np.indices(flow.shape).transpose(1, 2, 0) + nudges * 0.6) * step).astype(int)[..., ::-1]
        canvas = Image.new("1", (self.width, self.height))
        for cell, below in reversed(downstream.items()):
            flow[below] += flow[cell]
            if flow[cell] > STREAM:
                width = step * (2 if flow[cell] < 3 * STREAM else 3) // 5
                ImageDraw.Draw(canvas).line([*points[cell].tolist(), *points[below].tolist()], 1, width)
        return np.asarray(np.asarray(canvas) & self.land)

    def _with_volcanoes(self, grid: Grid, mountains: Mask) -> Grid:
        """One or two ragged cones, each with its own slopes."""
        sites, ragged = np.argwhere(mountains), self._noise("lava", 50, octaves=2)
        number, *places = self._chances("volcanoes", 3)
        for place in places[: 1 + int(number * 2)]:
            y, x = sites[int(place * len(sites))].tolist()
            distance = np.sqrt((self.x - x) ** 2 + (self.y - y) ** 2) / self.height * 70 + ragged * 0.25
            grid[self.land & (distance < 1.7) & (grid != Terrain.VOLCANIC.code)] = Terrain.MOUNTAIN.code
            grid[self.land & (distance < 1)] = Terrain.VOLCANIC.code
        return grid

    def _share(self, share: float, field: Field) -> Mask:
        """So much of the land, where the field is highest."""
        return _highest(np.where(self.land, field, -np.inf), int(self.land.sum() * share))

    def _chances(self, purpose: str, count: int) -> Field:
        """From 0 up to 1."""
        digest = shake_128(f"{purpose} {self.seed}".encode(errors="replace")).digest(2 * count)
        return np.frombuffer(digest, "<u2").astype(np.float32) / 2**16

    def _noise(self, purpose: str, hills: int, octaves: int, roughness: float = 0.5) -> Field:
        """From about −1 to 1: so many hills from north to south, with smaller ones on them."""
        field, weight = np.zeros((self.height, self.width), np.float32), 1.0
        for octave in range(octaves):
            cells = hills * 2**octave + octave  # not quite double, so that no two lattices line up
            layer = self._chances(f"{purpose} {octave}", 4 * (cells + 2) ** 2).reshape(2 * cells + 4, -1)
            columns = _stretch((layer.T * 2 - 1) * weight, self.width, cells / self.height)
            field += _stretch(columns.T, self.height, cells / self.height)
            weight *= roughness
        return field


def _stretch(rows: Field, count: int, step: float) -> Field:
    """So many rows, eased from one given row to the next."""
    places = np.arange(count) * step
    before, part = places.astype(int), (places % 1).astype(np.float32)[:, None]
    rows = np.ascontiguousarray(rows)
    eased: Field = np.diff(rows, axis=0)[before]
    eased *= part * part * (3 - 2 * part)
    eased += rows[before]
    return eased


def _highest(field: Field, count: int) -> Mask:
    """Exactly so many pixels; the first of equals."""
    least = np.partition(field, -count, axis=None)[-count]
    mask = field > least
    mask.flat[np.flatnonzero(field == least)[: count - mask.sum()]] = True
    return np.asarray(mask)


def _drainage(ground: Field, land: Mask) -> dict[Cell, Cell]:
    """Where each cell of land drains to, in the order that a rising sea would reach them."""
    dry = dict(zip(map(tuple, np.argwhere(land).tolist()), ground[land].tolist(), strict=True))
    shore = np.argwhere(spread(land.view(np.uint8), 1).view(bool) & ~land)
    flooded, downstream = [(-np.inf, (y, x)) for y, x in shore.tolist()], {}
    while flooded:
        _level, (y, x) = heappop(flooded)
        for cell in product((y - 1, y, y + 1), (x - 1, x, x + 1)):
            if cell in dry:
                downstream[cell] = y, x
                heappush(flooded, (dry.pop(cell), cell))
    return downstream

"""Turns a grid of terrain into the files that a table keeps: tiles, an overview and a chart."""

from functools import lru_cache
from hashlib import sha256
from math import ceil

import numpy as np
from msgspec import json

from stateroom.engine import Malformed, _
from stateroom.games.nationgame.maps.generator import generate
from stateroom.games.nationgame.maps.grid import Grid, spread, to_png
from stateroom.games.nationgame.maps.terrain import Terrain
from stateroom.games.nationgame.printed import ZONE_KM
from stateroom.games.nationgame.setup import Sketch
from stateroom.games.nationgame.siting import SAFE_ZONES
from stateroom.games.nationgame.world import COMPASS, OVERVIEW, TILE, Chart, tiles_of

USUAL_SEED = "Stateroom"
MOST_TILES = 1024
SEA = Terrain.OCEANIC.code


def files_of(grid: Grid) -> tuple[str, dict[str, bytes]]:
    """The map's name, which starts the name of each file."""
    tiles = list(tiles_of(*grid.shape[::-1]))
    if len(tiles) > MOST_TILES:
        raise Malformed(_("This map is too long and thin."))
    files = {suffix: _png(grid[y : y + height, x : x + width]) for suffix, x, y, width, height in tiles}
    files |= {".png": overview(grid), ".chart": json.encode(_survey(grid))}
    name = sha256(b"".join(files.values())).hexdigest()[:24]
    return name, {name + suffix: body for suffix, body in files.items()}


def overview(grid: Grid) -> bytes:
    step = ceil(max(grid.shape) / OVERVIEW)
    return _png(grid[::step, ::step])


@lru_cache(maxsize=16)
def opening_map(sketch: Sketch | None) -> tuple[str, dict[str, bytes]]:
    if not sketch:
        return files_of(generate(USUAL_SEED))
    grid = np.full((sketch.height, sketch.width), sketch.fill.code, np.uint8)
    for patch in sketch.paint:
        grid[patch.y : patch.y + patch.height, patch.x : patch.x + patch.width] = patch.terrain.code
    return files_of(grid)


def _png(grid: Grid) -> bytes:
    """The sea is clear, so that one map's does not hide another's land."""
    return to_png(grid, clear=Terrain.OCEANIC)


def _survey(grid: Grid) -> Chart:
    """Works on blocks, each with a bit for every terrain in it."""
    height, width = grid.shape
    step = max(5, max(grid.shape) // 300)
    bands = np.array([np.bitwise_or.reduce(1 << grid[top : top + step]) for top in range(0, height, step)])
    blocks = np.bitwise_or.reduceat(bands, np.arange(0, width, step), axis=1)
    land = np.argwhere(blocks != 1 << SEA)[:, ::-1] * step
    if not len(land):
        raise Malformed(_("This map has no land."))
    if min(blocks.shape) > 20:  # a neighbour's sea may come to lie beyond the edge
        blocks[[0, -1]] = blocks[:, [0, -1]] = 1 << SEA
    near = spread(blocks, ceil(ZONE_KM / step))
    tiers = [np.argwhere(near & ~np.uint8(sum(1 << zone.code for zone in safe)) == 0) for safe in SAFE_ZONES]
    sites = next((tier[:, ::-1] * step for tier in tiers if len(tier)), land)
    heart = sites[np.square(sites - sites.mean(axis=0)).sum(axis=1).argmin()]
    compass = np.array(COMPASS).T
    return Chart(
        width,
        height,
        sum(int(np.count_nonzero(grid[top : top + TILE] != SEA)) for top in range(0, height, TILE)),
        tuple(heart.tolist()),
        sites[(sites @ compass).argmax(axis=0)].tolist(),
        (((land + step / 2) @ compass).max(axis=0) + step).round().tolist(),
    )

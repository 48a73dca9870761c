"""A country from a seed."""

import numpy as np

from stateroom.games.nationgame.maps.grid import Grid
from stateroom.games.nationgame.maps.terrain import Terrain


def generate(seed: str, land_km2: int = 240_000) -> Grid:
    side = int(land_km2**0.5) + 1
    return np.pad(
        np.full((side, side), Terrain.TEMPERATE.code, np.uint8), 40, constant_values=Terrain.OCEANIC.code
    )

from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from stateroom.games.nationgame.maps.reader import read_map
from stateroom.games.nationgame.maps.terrain import COLOURS, TERRAINS

SAMPLES = Path(__file__).parent / "samples"
PAINT = np.array([COLOURS[terrain][0] for terrain in TERRAINS], np.uint8)
MOUNTAIN, OCEANIC, RIVER, SAND, SNOW, TEMPERATE, VOLCANIC = range(7)
ISLAND = read_map((SAMPLES / "island.png").read_bytes()).grid


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    (picture if isinstance(picture, Image.Image) else Image.fromarray(picture)).save(file, kind, **options)
    return file.getvalue()


def reread(picture, kind="PNG", **options):
    return read_map(saved(picture, kind, **options)).grid


def count(grid):
    return {terrain: int(np.count_nonzero(grid == terrain.code)) for terrain in TERRAINS}

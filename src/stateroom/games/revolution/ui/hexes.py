"""Where the hexes are drawn."""

from collections.abc import Iterable
from math import atan2, degrees

from stateroom.games.revolution.world import Land

WIDTH, ROW = 112, 97
OUTLINE = "M0-62 54-31V31L0 62-54 31V-31z"
DIRECTIONS = {"↖": (0, -1), "↗": (1, -1), "←": (-1, 0), "→": (1, 0), "↙": (-1, 1), "↘": (0, 1)}


def centre(land: Land) -> tuple[int, int]:
    return WIDTH * land.q + WIDTH // 2 * land.r, ROW * land.r


def crossing(start: Land, end: Land) -> str:
    """The transform that lays an arrow across the border between them."""
    (x, y), (to_x, to_y) = centre(start), centre(end)
    return f"translate({(x + to_x) // 2} {(y + to_y) // 2}) rotate({degrees(atan2(to_y - y, to_x - x)):.0f})"


def frame(lands: Iterable[Land]) -> tuple[int, int, int, int]:
    """Left, top, width and height."""
    across, down = zip(*map(centre, lands), strict=True)
    return min(across) - 64, min(down) - 72, max(across) - min(across) + 128, max(down) - min(down) + 144

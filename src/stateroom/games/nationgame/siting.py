"""Suggests where to build. Never by a coast or a volcano, where one roll destroys a settlement."""

from collections.abc import Collection, Iterable
from itertools import product

from stateroom.games.nationgame.maps.terrain import TERRAINS, Terrain
from stateroom.games.nationgame.printed import SEVERE, STORMS
from stateroom.games.nationgame.setup import Point
from stateroom.games.nationgame.world import World, squared

NEAR_KM = 200
"""N3: any farther from a rival, and war would not matter."""
RIVALS_KM = 70
SAFE_ZONES = ({Terrain.TEMPERATE}, set(TERRAINS) - SEVERE - STORMS, set(TERRAINS) - SEVERE)
"""The best first."""

_SPAN = range(-NEAR_KM, NEAR_KM + 1, 10)
_LATTICE = sorted(product(_SPAN, _SPAN), key=lambda at: squared(at, (0, 0)))


def is_clear(at: Point, others: Iterable[Point], km: int) -> bool:
    return all(squared(at, other) >= km**2 for other in others)


def safe_site(
    world: World, near: Point, others: Collection[Point], apart: int = 0, reach: int = NEAR_KM
) -> Point | None:
    """The nearest of the safest, and so far from the others if the land has room for that."""
    spacing = world.options.city_spacing
    points = [(near[0] + x, near[1] + y) for x, y in _LATTICE if x * x + y * y <= reach**2]
    wishes = product(dict.fromkeys([max(apart, spacing), spacing]), SAFE_ZONES)
    for least, zones in sorted(wishes, key=lambda wish: bool(wish[1] & STORMS)):
        for at in points:
            if is_clear(at, others, least) and world.ground(at)[0] in zones and zones >= {*world.zones(at)}:
                return at
    return None


def city_site(world: World, capitol: Point, others: Collection[Point]) -> Point | None:
    """One that migrants can reach."""
    return safe_site(world, capitol, others, 2 * world.options.city_spacing, world.migrants_reach)

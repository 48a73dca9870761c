"""The rulebook's numbers."""

from collections.abc import Collection

from stateroom.engine import N_
from stateroom.games.nationgame.maps.terrain import Terrain

TOP_LEVEL = 5
CITY_COST = 5000
CAPITOL_LIMITS = (100, 1000, 10_000, 100_000, 1_000_000)
CITY_LIMITS = (50, 500, 5000, 50_000, 500_000)
CAPITOL_OUTPUT, CITY_OUTPUT = 500, 100
CAPITOL_QUORUM, CITY_QUORUM = 50, 100
SOLDIERS_PERCENT = 40
ZONE_KM = 10
MIGRANT_MOVES = 5
QUAKE_TURNS = 5
CROWDED_TURNS = 5

BONUSES = {Terrain.OCEANIC: 500, Terrain.RIVER: 100, Terrain.VOLCANIC: 500}
QUICK_GROUND = {Terrain.TEMPERATE, Terrain.SAND}
SLOW_GROUND = {Terrain.MOUNTAIN, Terrain.SNOW}

DISASTERS = {
    Terrain.MOUNTAIN: N_("Earthquake"),
    Terrain.OCEANIC: N_("Tsunami"),
    Terrain.RIVER: N_("Flood"),
    Terrain.SAND: N_("Sandstorm"),
    Terrain.SNOW: N_("Blizzard"),
    Terrain.TEMPERATE: N_("Drought"),
    Terrain.VOLCANIC: N_("Eruption"),
}
SEVERE = {Terrain.OCEANIC, Terrain.VOLCANIC}
STORMS = {Terrain.RIVER, Terrain.SAND, Terrain.SNOW}
SHARES = {1: 0, 2: 10, 3: 30, 4: 50, 5: 70, 6: 100}


def dangers(zones: Collection[Terrain]) -> dict[int, Terrain]:
    """N9: the zone that each face of the die calls up."""
    return dict(zip(range(6, 0, -1), sorted(zones, reverse=True), strict=False))


def chance_of_ruin(zones: Collection[Terrain]) -> float:
    """That one turn's dice leave nobody alive there."""
    return sum(6 * (zone in SEVERE) + (zone in STORMS) for zone in dangers(zones).values()) / 36


def bonus(zones: Collection[Terrain]) -> int:
    return sum(BONUSES.get(zone, 0) for zone in zones)

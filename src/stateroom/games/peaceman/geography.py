"""The world map: distances on it, and continents from a seed for a table that brings no picture."""

from functools import lru_cache
from math import cos, dist, sin, tau
from random import Random
from typing import Annotated, NamedTuple

from msgspec import Meta

from stateroom.engine import Data

WIDTH, USUAL_HEIGHT, SITES = 1000, 600, 40
RIPPLES = (2, 3, 4, 6, 9, 14, 23)
Coordinate = Annotated[int, Meta(ge=0, le=4 * WIDTH)]
Place = tuple[Coordinate, Coordinate]
"""In thousandths of the map's width, from its top left."""


class Atlas(Data):
    miles: Annotated[int, Meta(ge=10, le=1_000_000)] = 4000
    """From its left edge to its right."""
    seed: Annotated[int, Meta(ge=0, le=1_000_000)] = 1
    picture: str | None = None
    height: Annotated[int, Meta(ge=WIDTH // 4, le=4 * WIDTH)] = USUAL_HEIGHT

    def distance(self, one: Place, other: Place) -> float:
        return dist(one, other) * self.miles / WIDTH

    def within(self, place: Place) -> Place:
        return min(place[0], WIDTH), min(place[1], self.height)

    def toward(self, start: Place, goal: Place, miles: float) -> Place:
        share = min(1, miles / (self.distance(start, goal) or 1))
        return round(start[0] + (goal[0] - start[0]) * share), round(start[1] + (goal[1] - start[1]) * share)

    def sites(self) -> list[Place]:
        """Places for nations, each as far as can be from those before it."""
        return [(x, y * self.height // USUAL_HEIGHT) for x, y in _sites(self.seed)]

    def coasts(self) -> list[list[tuple[int, int]]]:
        return [land.coast for land in _lands(self.seed)]


class _Land(NamedTuple):
    coast: list[tuple[int, int]]
    inland: list[Place]


@lru_cache(maxsize=32)
def _lands(seed: int) -> list[_Land]:
    """Each continent is a few lumps that overlap, with islands round it."""
    rng, lands = Random(seed), []
    for across, down in ((190, 190), (500, 150), (810, 200), (250, 430), (540, 410), (820, 440)):
        x, y = across + rng.uniform(-30, 30), down + rng.uniform(-15, 15)
        for radius, spread in ((78, 20), (55, 75), (42, 85), (14, 135), (9, 135), (6, 145)):
            angle = rng.uniform(0, tau)
            lands.append(_lump(x + spread * cos(angle), y + 0.8 * spread * sin(angle), radius, rng))
    return lands


def _lump(x: float, y: float, radius: int, rng: Random) -> _Land:
    waves = [(count, rng.uniform(0.1, 0.36) / count, rng.uniform(0, tau)) for count in RIPPLES]

    def ring(points: int, share: float) -> list[tuple[int, int]]:
        found = []
        for angle in (tau * step / points for step in range(points)):
            reach = share * radius * (1 + sum(size * sin(count * angle + at) for count, size, at in waves))
            found.append((round(x + 1.15 * reach * cos(angle)), round(y + reach * sin(angle))))
        return found

    return _Land(ring(radius + 4, 1), [*ring(1, 0), *ring(8, 0.6)] if radius > 40 else [])


@lru_cache(maxsize=32)
def _sites(seed: int) -> list[Place]:
    chosen = [land.inland[0] for land in _lands(seed)[::6]]
    inland = (place for land in _lands(seed) for place in land.inland)
    room = {place: min(dist(place, each) for each in chosen) for place in inland}
    while len(chosen) < SITES:
        chosen.append(max(room, key=room.__getitem__))
        room = {place: min(gap, dist(place, chosen[-1])) for place, gap in room.items()}
    return chosen

"""Where names go on the map. Pins keep their size as it zooms, so a name has room only up to some scale."""

from collections.abc import Iterable
from functools import lru_cache, partial
from math import dist, inf
from typing import NamedTuple

from stateroom.engine import Names
from stateroom.games.nationgame.realm import Realm
from stateroom.games.nationgame.setup import Point

LONGEST = 16
LINE_PX = 14
LETTER_PX = {1: 7.2, 2: 8.4}
"""By the number of lines: the first of two is larger."""
NEIGHBOURS = 20
USUAL, WIDE, WIDEST = 0.9, 1.3, 100
"""Kilometres to a pixel. A side that is clear so far is as good as any."""


class Box(NamedTuple):
    """In pixels: how far its middle is from a point of the map, and half of its size."""

    at: Point
    x: float
    y: float
    across: float
    down: float
    is_chief: bool


class Label(NamedTuple):
    lines: tuple[str, ...]
    box: Box
    until: float
    """The most kilometres to a pixel at which it covers nothing."""


def of(realm: Realm, names: Names) -> dict[Point, Label]:
    """A capitol bears its nation's name too, so that a picture of the map needs no key."""
    pins = [
        (each.at, (names.seat(each.owner), each.name) if realm.is_capitol(each) else (each.name,))
        for each in realm.places.values()
    ]
    return _placed(tuple(sorted(pins, key=lambda pin: -len(pin[1]))))


@lru_cache(maxsize=32)
def _placed(pins: tuple[tuple[Point, tuple[str, ...]], ...]) -> dict[Point, Label]:
    """Capitols choose first, and give way only to each other."""
    marks = {
        at: Box(at, 0, -5, 13, 19, True) if lines[1:] else Box(at, 0, 0, 9, 9, False) for at, lines in pins
    }
    chiefs = {at for at, mark in marks.items() if mark.is_chief}
    labels: dict[Point, Label] = {}
    for at, lines in pins:
        near = chiefs.union(sorted(marks, key=partial(dist, at))[:NEIGHBOURS]) - {at}
        boxes = [marks[each] for each in near] + [labels[each].box for each in near if each in labels]
        labels[at] = _label(marks[at], lines, frozenset(boxes))
    return labels


@lru_cache(maxsize=1024)
def _label(mark: Box, whole: tuple[str, ...], near: frozenset[Box]) -> Label:
    """Kept, since a new site changes only the names around it."""
    lines = tuple(line if len(line) <= LONGEST else line[: LONGEST - 1].rstrip() + "…" for line in whole)
    across, down = max(map(len, lines)) * LETTER_PX[len(lines)] / 2, len(lines) * LINE_PX / 2
    beside, under = mark.across + across + 3, mark.down + down + 1
    sides = (0, mark.y + under), (0, mark.y - under), (beside, 0), (-beside, 0)
    peers = [each for each in near if each.is_chief >= mark.is_chief]
    boxes = (Box(mark.at, x, y, across, down, mark.is_chief) for x, y in sides)
    choices = [Label(lines, box, _clear_until(box, peers)) for box in boxes]
    lesser = near.difference(peers)
    return max(
        choices, key=lambda it: (min(it.until, USUAL), min(it.until, _clear_until(it.box, lesser), WIDE))
    )


def _clear_until(box: Box, others: Iterable[Box]) -> float:
    least = 1 / WIDEST
    for other in others:
        west, east = _overlap(box.at[0] - other.at[0], box.x - other.x, box.across + other.across)
        north, south = _overlap(box.at[1] - other.at[1], box.y - other.y, box.down + other.down)
        if max(west, north) < min(east, south):
            least = max(least, min(east, south))
    return round(1 / least, 3)


def _overlap(km: int, pixels: float, reach: float) -> list[float]:
    """From and to how many pixels a kilometre two boxes overlap, along one axis."""
    if not km:
        return [-inf, inf] if abs(pixels) < reach else [0, 0]
    return sorted([(-reach - pixels) / km, (reach - pixels) / km])

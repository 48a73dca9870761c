"""Draws a continent of any number of countries: even Voronoi cells, bent until they look like land."""

import cmath
import math
import textwrap
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

WIDTH, HEIGHT = 1000, 620
CENTRE = complex(WIDTH / 2, HEIGHT / 2)
STEP = 13
WAVES = ((20, 0.011), (10, 0.027), (5, 0.071), (2.4, 0.17))
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

Polygon = list[complex]


class Shape(NamedTuple):
    """With the place for its label."""

    path: str
    x: int
    y: int


@cache
def regions(count: int) -> list[Shape]:
    spiral = (cmath.rect(math.sqrt((at + 0.5) / count), at * GOLDEN_ANGLE + 0.4) for at in range(count))
    capitals = [CENTRE + _stretch(way) * 0.8 for way in spiral]
    for _round in range(12):
        capitals = [_centre_of(_cell(capital, capitals)) for capital in capitals]
    cells = [_bent(_cell(capital, capitals)) for capital in sorted(capitals, key=_reading_order)]
    return [Shape(_path(cell), round((at := _centre_of(cell)).real), round(at.imag)) for cell in cells]


@cache
def coast() -> str:
    return _path(_bent(_shore()))


def scale(count: int) -> float:
    """How large a country's label can be."""
    return round(min(1.5, 2.95 / math.sqrt(count)), 2)


@lru_cache
def name_lines(name: str) -> list[str]:
    """At most two. A long word is cut short, and never broken."""
    first, *rest = textwrap.wrap(name, 12, break_long_words=False) or [""]
    lines = [first, " ".join(rest)] if rest else [first]
    return [line if len(line) <= 12 else f"{line[:11].rstrip()}…" for line in lines]


@cache
def front(start: int, end: int, count: int) -> Shape:
    """An arrow from one country to another, bent so as to keep clear of every label."""
    labels = [complex(region.x, region.y) for region in regions(count)]
    way = labels[end] - labels[start]
    margin = way / abs(way) * min(80 * scale(count), abs(way) * 0.3)
    tail, head = labels[start] + margin, labels[end] - margin

    def along(bend: complex, share: float) -> complex:
        return tail * (1 - share) ** 2 + bend * 2 * share * (1 - share) + head * share**2

    def clearance(bend: complex) -> float:
        return min(abs(along(bend, tenths / 10) - label) for tenths in range(2, 9) for label in labels)

    bends = [(tail + head) / 2 + (head - tail) * 1j * sway for sway in (0.15, -0.15, 0.3, -0.3, 0.45, -0.45)]
    bend = max(bends, key=lambda bend: min(clearance(bend), 85 * scale(count)))
    middle = along(bend, 0.5)
    return Shape(f"M{_xy(tail)}Q{_xy(bend)} {_xy(head)}", round(middle.real), round(middle.imag))


def _shore() -> Polygon:
    ways = (cmath.rect(1, math.tau * index / 40) for index in range(40))
    return [CENTRE + _stretch(way / (abs(way.real) ** 3 + abs(way.imag) ** 3) ** (1 / 3)) for way in ways]


def _cell(capital: complex, capitals: list[complex]) -> Polygon:
    """The land that is nearer to this capital than to any other."""
    cell = _shore()
    for other in capitals:
        depth = {
            point: ((point - (capital + other) / 2) * (other - capital).conjugate()).real for point in cell
        }
        edges, cell = pairwise([*cell, cell[0]]), []
        for a, b in edges:
            cell += [a] if depth[a] <= 0 else []
            cell += [a + (b - a) * depth[a] / (depth[a] - depth[b])] if depth[a] * depth[b] < 0 else []
    return cell


def _bent(polygon: Polygon) -> Polygon:
    """Each point moves by a function of its place alone, so that neighbours still share their border."""
    points = []
    for a, b in pairwise([*polygon, polygon[0]]):
        steps = math.ceil(abs(b - a) / STEP)
        points += [a + (b - a) * step / steps for step in range(steps)]
    return [point + sum(_wave(point * rate, size) for size, rate in WAVES) for point in points]


def _wave(at: complex, size: float) -> complex:
    return size * complex(math.sin(at.imag + at.real / 2 + size), math.sin(at.real - at.imag / 3))


def _centre_of(polygon: Polygon) -> complex:
    triangles = [((a.conjugate() * b).imag, (a + b) / 3) for a, b in pairwise([*polygon, polygon[0]])]
    return sum(area * centre for area, centre in triangles) / sum(area for area, _centre in triangles)


def _reading_order(point: complex) -> float:
    return point.imag // 210 * WIDTH + point.real


def _stretch(way: complex) -> complex:
    return complex(way.real * 450, way.imag * 262)


def _xy(point: complex) -> str:
    return f"{round(point.real)} {round(point.imag)}"


def _path(polygon: Polygon) -> str:
    corners = [complex(round(point.real), round(point.imag)) for point in polygon]
    return f"M{_xy(corners[0])}l{' '.join(_xy(b - a) for a, b in pairwise(corners))}z".replace(" -", "-")

"""What the map shows, in kilometres, for the template that draws it."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import hypot
from typing import NamedTuple

from babel.numbers import format_compact_decimal

from stateroom.engine import View
from stateroom.engine.words import grouped, locale_name
from stateroom.games.nationgame.forecast import Forecast
from stateroom.games.nationgame.realm import Position, Realm
from stateroom.games.nationgame.world import COMPASS, OVERVIEW, Plot, World, chart_of, tiles_of

MARGIN_KM = 30
BOARD_PX = 560
MOST_TILES = 12


class Frame(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Drawing(NamedTuple):
    frame: Frame
    world: World
    realm: Realm
    seat: str | None
    scale: float
    """Kilometres to a pixel of a pin."""


def drawing(view: View) -> Drawing:
    """It opens on the viewer's nation and its nearest rival, or on all. Before play it shows the world."""
    realm: Realm = view.details.realm
    points: list[Position] = [each.at for each in realm.places.values()]
    if not (view.round and points):
        left, top, right, bottom = view.papers.bounds
        inset = (right - left) // 8
        points = [(left + inset, top + MARGIN_KM), (right - inset, bottom - MARGIN_KM)]
    elif view.seat and (near := next(iter((own := Forecast.of(view)).rivals()), None)):
        points = [each.at for each in (*own.places.values(), realm.places[str(realm.nations[near].capitol)])]
        points += [party.at for party in realm.parties if party.owner == view.seat or party.to in points]
    return close_up(view, frame_of(points), BOARD_PX)


def close_up(view: View, frame: Frame, pixels: int = 360) -> Drawing:
    # From afar the pins shrink, or neighbours would hide each other.
    scale = max(frame.width / pixels / 2, min(frame.width / pixels, 0.9))
    return Drawing(frame, view.papers, view.details.realm, view.seat, round(scale, 3))


def frame_of(points: Sequence[Position], shape: float = 4 / 3, margin: int = MARGIN_KM) -> Frame:
    across, down = zip(*points, strict=True)
    # The farther apart they are, the more kilometres their names take.
    wide, tall = (max(across) - min(across)) * 1.3, (max(down) - min(down)) * 1.2
    height = max(tall + 2 * margin, (wide + 2 * margin) / shape)
    x, y = (min(across) + max(across) - height * shape) / 2, (min(down) + max(down) - height) / 2
    return Frame(*(round(each, 1) for each in (x, y, height * shape, height)))


def tiles(plot: Plot, frame: Frame) -> list[tuple[str, int, int, int, int]]:
    """Those in the frame, if the overview would be coarse and they are few."""
    seen = [
        (suffix, x, y, width, height)
        for suffix, x, y, width, height in tiles_of(plot.width, plot.height)
        if -width < plot.x + x - frame.x < frame.width and -height < plot.y + y - frame.y < frame.height
    ]
    return seen if max(plot.width, plot.height) > OVERVIEW and len(seen) <= MOST_TILES else []


def borders(world: World) -> Iterator[tuple[float, ...]]:
    """On a shared map, the part of the line between each two capitols that no third is nearer to."""
    homes = [world.homes[seat] for seat in world.sharers()]
    for (ax, ay), (bx, by) in combinations(homes, 2):
        x, y, dx, dy, plot = (ax + bx) / 2, (ay + by) / 2, ay - by, bx - ax, world.plots[0]
        # Each is a half of the plane: across * x + down * y <= most.
        limits = [
            (*way, most) for way, most in zip(COMPASS, chart_of(plot.map, world.files).extent, strict=True)
        ]
        limits += [(2 * (cx - ax), 2 * (cy - ay), cx**2 + cy**2 - ax**2 - ay**2) for cx, cy in homes]
        high = (plot.width + plot.height) / (hypot(dx, dy) or 1)
        low = -high
        for across, down, most in limits:
            slope, room = across * dx + down * dy, most - across * x - down * y
            low = max(low, room / slope) if slope < 0 else low if slope or room >= 0 else high
            high = min(high, room / slope) if slope > 0 else high
        if low < high:
            yield tuple(round(each, 1) for end in (low, high) for each in (x + end * dx, y + end * dy))


def compact(number: int) -> str:
    if abs(number) < 100_000:
        return grouped(number)
    return format_compact_decimal(number, locale=locale_name(), fraction_digits=1)

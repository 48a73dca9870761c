"""The ground. A map is kept in tiles, so that a look at the largest costs no more than at the smallest."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, reduce
from io import BytesIO
from math import cos, isqrt, pi, sin

from msgspec import Struct, json

from stateroom.engine import Malformed, _
from stateroom.games.nationgame.maps.terrain import TERRAINS, Terrain
from stateroom.games.nationgame.printed import MIGRANT_MOVES, QUICK_GROUND, ZONE_KM
from stateroom.games.nationgame.setup import NationOptions, Point

SEA = Terrain.OCEANIC
TILE = 512
OVERVIEW = 1024
COMPASS = [(round(cos(step * pi / 6), 6), round(sin(step * pi / 6), 6)) for step in range(12)]
NOTHING = b"\xff"
"""The code of a pixel beyond a map's edge."""
_CODES = bytes(range(len(TERRAINS)))
_ZONE_ROWS = [(down, isqrt(ZONE_KM**2 - down**2)) for down in range(-ZONE_KM, ZONE_KM + 1)]


class Chart(Struct, frozen=True):
    """What is known of a map without opening it."""

    width: int
    height: int
    land: int
    heart: Point
    """A safe site near the middle."""
    rim: list[Point]
    """The safe site that lies farthest to each point of the compass."""
    extent: list[float]
    """How far the land reaches to each."""


def chart_of(name: str, files: Mapping[str, bytes]) -> Chart:
    return json.decode(files[f"{name}.chart"], type=Chart)


def tiles_of(width: int, height: int) -> Iterator[tuple[str, int, int, int, int]]:
    """How each file's name ends, and its left, top, width and height."""
    for x in range(0, width, TILE):
        for y in range(0, height, TILE):
            yield f"_{x // TILE}_{y // TILE}.png", x, y, min(TILE, width - x), min(TILE, height - y)


def check_stored_map(name: str, files: Mapping[str, bytes]) -> None:
    """For one that was not charted here."""
    part = f"{name}.chart"
    try:
        chart = chart_of(name, files)
        is_on_it = all(0 <= x < chart.width and 0 <= y < chart.height for x, y in (chart.heart, *chart.rim))
        is_near = all(abs(reach) <= chart.width + chart.height + TILE for reach in chart.extent)
        if not (is_on_it and is_near and len(chart.rim) == len(chart.extent) == len(COMPASS)):
            raise ValueError
        for suffix, _x, _y, width, height in tiles_of(chart.width, chart.height):
            across, codes = _tile(files[part := name + suffix])
            if (across, len(codes)) != (width, width * height) or codes.translate(None, _CODES):
                raise ValueError
    except Exception:  # Pillow has many ways to say so
        raise Malformed(_("In `files`, {name!r} is missing or damaged.").format(name=part[:80])) from None


class Plot(Struct, frozen=True):
    """A map, in its place in the world. The common one has no owner."""

    map: str
    x: int
    y: int
    width: int
    height: int
    owner: str | None = None


class World(Struct, dict=True):
    """All of it is public. Its `files` are no field, and so are never sent along with it."""

    plots: list[Plot]
    homes: dict[str, Point]
    """The starting capitols."""
    options: NationOptions

    def reading(self, files: Mapping[str, bytes]) -> "World":
        self.files = files
        return self

    def ground(self, at: Point) -> tuple[Terrain | None, Plot | None]:
        """Where maps overlap, land lies over sea, and an earlier map's over a later one's."""
        terrain = None
        for plot in self.plots:
            x, y = at[0] - plot.x, at[1] - plot.y
            if 0 <= x < plot.width and 0 <= y < plot.height:
                width, codes = _tile(self.files[f"{plot.map}_{x // TILE}_{y // TILE}.png"])
                terrain = TERRAINS[codes[y % TILE * width + x % TILE]]
                if terrain is not SEA:
                    return terrain, plot
        return terrain, None

    def is_land(self, at: Point) -> bool:
        return self.ground(at)[1] is not None

    def zones(self, at: Point) -> list[Terrain]:
        """N4."""
        (x, y), codes = at, b""
        near = [plot for plot in self.plots if -ZONE_KM <= x - plot.x < plot.width + ZONE_KM]
        for down, half in _ZONE_ROWS:
            rows = [self._row(plot, x - half - plot.x, y + down - plot.y, 2 * half + 1) for plot in near]
            codes += reduce(_laid_over, rows) if rows else b""
        return [terrain for code, terrain in enumerate(TERRAINS) if code in codes]

    def _row(self, plot: Plot, x: int, y: int, length: int) -> bytes:
        """The codes of so many pixels of one map, eastward."""
        row = NOTHING * min(-x, length)
        while len(row) < length and 0 <= y < plot.height and (at := x + len(row)) < plot.width:
            width, codes = _tile(self.files[f"{plot.map}_{at // TILE}_{y // TILE}.png"])
            start = y % TILE * width
            row += codes[start + at % TILE : start + min(width, at % TILE + length - len(row))]
        return row.ljust(length, NOTHING)

    def plot_of(self, seat: str) -> Plot:
        """Its own, or else the common one, which comes first."""
        return next((plot for plot in self.plots if plot.owner == seat), self.plots[0])

    def sharers(self) -> list[str]:
        """Those who started on the common map."""
        return [seat for seat in self.homes if not self.plot_of(seat).owner]

    def landlord(self, at: Point) -> str | None:
        """N3."""
        if not (plot := self.ground(at)[1]):
            return None
        return plot.owner or min(self.sharers(), key=lambda seat: squared(self.homes[seat], at), default=None)

    def building_turns(self, at: Point) -> int:
        return max(1, self.options.building_turns - (self.ground(at)[0] in QUICK_GROUND))

    @property
    def migrants_reach(self) -> int:
        return self.options.km_per_turn * MIGRANT_MOVES

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom."""
        edges = [(plot.x, plot.y, plot.x + plot.width, plot.y + plot.height) for plot in self.plots]
        left, top, right, bottom = zip(*edges, strict=True)
        return min(left), min(top), max(right), max(bottom)

    def holds(self, at: Point) -> bool:
        left, top, right, bottom = self.bounds
        return left <= at[0] < right and top <= at[1] < bottom


def squared(one: Point, other: Point) -> int:
    """The square of a distance, which is exact."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def _laid_over(upper: bytes, lower: bytes) -> bytes:
    """Two maps' rows, as `ground` would read them."""
    clear, pairs = (SEA.code, *NOTHING), zip(upper, lower, strict=True)
    return bytes(under if over in clear and under not in NOTHING else over for over, under in pairs)


@lru_cache(maxsize=128)
def _tile(png: bytes) -> tuple[int, bytes]:
    from PIL import Image

    picture = Image.open(BytesIO(png), formats=["PNG"])
    return picture.width, picture.tobytes()

"""N3: the maps that people bring, and the one world that they make."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product
from math import cos, pi, sin

from msgspec import Struct

from stateroom.engine import N_, Action, Refusal, Refused, require
from stateroom.games.nationgame.actions import PlaceCapitol, PlaceMap, SetWorld, UseMap
from stateroom.games.nationgame.maps.terrain import size_fault
from stateroom.games.nationgame.setup import NationOptions, NationSeat, Point
from stateroom.games.nationgame.siting import NEAR_KM, RIVALS_KM, is_clear, safe_site
from stateroom.games.nationgame.world import COMPASS, Chart, Plot, World, chart_of

MOST_FILE_BYTES = 200 * 2**20
ELBOW_KM = 50
FARTHEST_KM = 1_000_000
Files = Mapping[str, bytes]


class Lobby(Struct, omit_defaults=True):
    opening: str = ""
    """The map that the header gave."""
    common: str = ""
    own: dict[str, str] = {}
    """Whoever has no map of their own shares the common one."""
    pins: dict[str, tuple[str, Point]] = {}
    """Capitols that were chosen, each with the map that it is on."""
    corners: dict[str, Point] = {}
    """Where the moderator has put the maps."""
    shared: bool = False
    any_size: bool = False

    def map_of(self, seat: str) -> str | None:
        return None if self.shared else self.own.get(seat)

    def pin(self, seat: NationSeat) -> Point | None:
        map, at = self.pins.get(seat.id, (self.opening, seat.capitol))
        return at if map == (self.map_of(seat.id) or self.common) else None

    def hold_still(self, world: World, homes: dict[str, Point]) -> None:
        """With the capitols at these points, so that moving one thing moves no other."""
        for seat, (x, y) in homes.items():
            plot = world.plot_of(seat)
            self.pins[seat] = plot.map, (x - plot.x, y - plot.y)
        self.corners = {plot.owner: (plot.x, plot.y) for plot in world.plots if plot.owner}


def lay_out(lobby: Lobby, seats: Sequence[NationSeat], options: NationOptions, files: Files) -> World:
    """A seat for which there is no safe site gets no home, until someone chooses one."""
    world = World([], {}, options).reading(files)
    owners = [seat for seat in seats if lobby.map_of(seat.id)]
    if sharers := [seat for seat in seats if not lobby.map_of(seat.id)]:
        chart = chart_of(lobby.common, files)
        world.plots.append(Plot(lobby.common, 0, 0, chart.width, chart.height))
        world.homes = {seat.id: pin for seat in sharers if (pin := lobby.pin(seat))}
        # In a ring, so that none is surrounded. It touches the coast if there are other countries to come.
        x, y = next(iter(world.homes.values()), chart.rim[0] if owners else chart.heart)
        ring = _ring(len(sharers), bool(owners or world.homes))
        for seat, (east, south) in zip(sharers, ring, strict=True):
            taken = world.homes.values()
            sites = (safe_site(world, at, taken, ELBOW_KM) for at in ((x + east, y + south), (x, y)))
            if home := lobby.pin(seat) or next(filter(None, sites), None):
                world.homes[seat.id] = home
    for seat in sorted(owners, key=lambda seat: seat.id not in lobby.corners):
        _add_country(world, lobby, seat, is_last=seat is owners[-1])
    world.homes = {seat.id: world.homes[seat.id] for seat in seats if seat.id in world.homes}
    return world


def _ring(size: int, from_its_edge: bool) -> Iterator[Point]:
    radius = RIVALS_KM / 2 / sin(pi / max(size, 2))
    for angle in (2 * pi * place / size for place in range(size)):
        yield round(int(radius * (cos(angle) - from_its_edge)), -1), round(int(radius * sin(angle)), -1)


def _add_country(world: World, lobby: Lobby, seat: NationSeat, is_last: bool) -> None:
    map, pin = lobby.own[seat.id], lobby.pin(seat)
    chart = chart_of(map, world.files)
    sites = [pin] * len(COMPASS) if pin else chart.rim
    if world.homes and seat.id not in lobby.corners:
        km, corner, way = next(_berths(world, chart, sites))
        # With no rival in reach, it faces the open sea, where the next country can come near.
        site = sites[way if km > NEAR_KM and not is_last else way - 6]
    else:
        corner = lobby.corners.get(seat.id, (0, 0))
        site = sites[0]
    world.plots.append(Plot(map, *corner, chart.width, chart.height, seat.id))
    at = corner[0] + site[0], corner[1] + site[1]
    if home := at if pin else safe_site(world, at, world.homes.values()):
        world.homes[seat.id] = home


def _berths(world: World, chart: Chart, sites: Sequence[Point]) -> Iterator[tuple[int, Point, int]]:
    """Corners at which the map's land is clear of all other land, those nearest to a rival first."""
    placed = [(plot, chart_of(plot.map, world.files).extent) for plot in world.plots]
    for km in (int(RIVALS_KM * 1.1**step) for step in count()):
        for (x, y), (way, (east, south)) in product(world.homes.values(), enumerate(COMPASS)):
            left, top = round(x + km * east) - sites[way - 6][0], round(y + km * south) - sites[way - 6][1]
            if all(
                any(
                    (left - plot.x) * across + (top - plot.y) * down >= extent[side] + chart.extent[side - 6]
                    for side, (across, down) in enumerate(COMPASS)
                )
                for plot, extent in placed
            ):
                yield km, (left, top), way


def change(lobby: Lobby, world: World, own_seat: str | None, action: Action) -> None:
    """The moderator has no seat of her own, and may act for any."""
    seat = own_seat or getattr(action, "seat", None) or ""
    match action:
        case SetWorld(shared, any_size):
            lobby.shared, lobby.any_size, lobby.corners = shared, any_size, {}
        case UseMap(map):
            if map is not None:
                _check_map(map, world.files, is_waived=lobby.any_size or not own_seat)
            if seat:
                lobby.own = {other: name for other, name in (lobby.own | {seat: map}).items() if name}
                lobby.corners.pop(seat, None)
            else:
                lobby.common, lobby.corners = map or lobby.opening, {}
        case PlaceCapitol(at) if seat:
            is_its_land = world.ground(at)[1] == world.plot_of(seat)
            require(is_its_land, N_("That is not land that {seat} can start on."), "N3", seat=seat)
            rivals = (home for other, home in world.homes.items() if other != seat)
            require(is_clear(at, rivals, world.options.city_spacing), N_("That is too near another capitol."))
            lobby.hold_still(world, world.homes | {seat: at})
        case PlaceMap(at) if seat in world.homes and lobby.map_of(seat):
            is_in_reach = max(abs(at[0]), abs(at[1])) <= FARTHEST_KM
            require(is_in_reach, N_("That is too far from the middle of the world."))
            plot, home = world.plot_of(seat), world.homes[seat]
            lobby.hold_still(world, world.homes)
            lobby.corners[seat] = plot.x + at[0] - home[0], plot.y + at[1] - home[1]
        case _:
            raise Refused(N_("Choose a nation that this can be done for."))


def _check_map(map: str, files: Files, is_waived: bool) -> None:
    require(f"{map}.chart" in files, N_("This table has no such map."))
    has_room = sum(len(body) for body in files.values()) <= MOST_FILE_BYTES
    require(has_room, N_("This table has no room for more maps."))
    text = N_("A nation has 207,200 to 17,093,921 km² of land, unless the moderator allows any size.")
    require(is_waived or not size_fault(chart_of(map, files).land), text, "N1")


def misplaced(world: World) -> Refusal | None:
    for seat, home in world.homes.items():
        if world.ground(home)[1] != world.plot_of(seat):
            return Refusal(N_("The capitol of {seat} must stand on its own land."), "N3", seat)
        if list(world.homes.values()).count(home) > 1:
            return Refusal(N_("The capitol of {seat} needs a site of its own."), "N3", seat)
    return None

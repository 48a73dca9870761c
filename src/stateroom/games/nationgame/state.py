"""What is stored at each step, and how the world and its nations come to be in it."""

from collections.abc import Sequence
from copy import deepcopy

from msgspec import field

from stateroom.engine import N_, Action, Game, Refusal, Refused, Scene
from stateroom.games.nationgame import actions, events, lobby, naming
from stateroom.games.nationgame.lobby import Lobby
from stateroom.games.nationgame.orders import check_site
from stateroom.games.nationgame.realm import Nation, Realm, Settlement
from stateroom.games.nationgame.setup import NationOptions, NationSeat, Point
from stateroom.games.nationgame.siting import RIVALS_KM, safe_site
from stateroom.games.nationgame.world import Plot, World, check_stored_map

NO_SITE = N_("There is no safe site for the capitol of {seat}. Choose one on the map.")


class State(Game, kw_only=True):
    seats: Sequence[NationSeat]
    options: NationOptions = field(default_factory=NationOptions)
    lobby: Lobby = field(default_factory=Lobby)
    plots: list[Plot] = []
    homes: dict[str, Point] = {}
    realm: Realm = field(default_factory=Realm)
    ready: dict[str, bool] = {}
    """The nations that are, and whether each would play on."""

    @property
    def world(self) -> World:
        return World(self.plots, self.homes, self.options).reading(self.files)

    def prepare(self) -> None:
        if not self.lobby.opening:
            from stateroom.games.nationgame.charting import opening_map  # NumPy is slow to load

            name, files = opening_map(self.options.world)
            self.lobby, self.files = Lobby(name, name), self.files | files
        world = lobby.lay_out(self.lobby, self.seats, self.options, self.files)
        self.plots, self.homes, self.realm = world.plots, world.homes, Realm()
        for seat in self.seats:
            self._found_nation(seat.id, self.homes.get(seat.id))

    def check_files(self, files: dict[str, bytes]) -> None:
        for name in files:
            if name.endswith(".chart"):
                check_stored_map(name.removesuffix(".chart"), files)

    def rearrange(self, seat: str | None, action: Action) -> None:
        lobby.change(new := deepcopy(self.lobby), self.world, seat, action)
        is_move = isinstance(action, actions.PlaceMap)
        if is_move and (refusal := lobby.misplaced(lobby.lay_out(new, self.seats, self.options, self.files))):
            raise Refused(refusal)
        self.lobby = new
        self.prepare()

    def cannot_start(self) -> Refusal | None:
        homeless = (Refusal(NO_SITE, seat=seat.id) for seat in self.seats if seat.id not in self.homes)
        return next(homeless, None) or lobby.misplaced(self.world) or super().cannot_start()

    def start(self, scene: Scene) -> None:
        if refusal := self.cannot_start():
            raise Refused(refusal)

    def reseated(self, scene: Scene) -> None:
        for seat in self.seats:
            if seat.id not in self.realm.nations:
                self._found_nation(seat.id, self._new_home(seat.id), scene)

    def begin_again(self, seat: str, at: Point | None, scene: Scene) -> None:
        if not (home := at or self._new_home(seat)):
            raise Refused(NO_SITE, seat=seat)
        check_site(self.realm, self.world, home)
        self._found_nation(seat, home, scene)

    def _new_home(self, seat: str) -> Point | None:
        near = self.homes.get(seat) or next(iter(self.homes.values()))
        return safe_site(self.world, near, self.realm.taken_points(), RIVALS_KM)

    def _found_nation(self, seat: str, at: Point | None, scene: Scene | None = None) -> None:
        realm, (people, resources) = self.realm, self.options.opening
        for other in realm.nations.values():
            other.named = [each for each in other.named if each != seat]
        nation = realm.nations[seat] = Nation(self.options.starting_level, resources)
        if at:
            id = naming.unused(f"{seat}_capitol", "_", realm.used_ids)
            name = naming.town(list(realm.nations).index(seat), realm.taken_names())
            realm.places[id] = Settlement(id, name, seat, at, self.world.zones(at), residents=people)
            nation.capitol = id
            realm.used_ids.append(id)
            if scene:
                scene.tell(events.NationFounded(seat, name))

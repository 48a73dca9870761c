"""What a tap on the map opens: a spot, a settlement, or a journey."""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from math import dist
from typing import Any

from litestar.exceptions import NotFoundException
from msgspec import Struct

from stateroom.engine import Action, Refused, View, _
from stateroom.engine.library import convert
from stateroom.engine.limits import Number
from stateroom.games.nationgame import actions
from stateroom.games.nationgame.battles import beaten
from stateroom.games.nationgame.forecast import Alert, Forecast
from stateroom.games.nationgame.knowledge import Situation
from stateroom.games.nationgame.orders import Orders
from stateroom.games.nationgame.realm import Position, Settlement
from stateroom.games.nationgame.setup import Amount, Point
from stateroom.games.nationgame.siting import RIVALS_KM, city_site, safe_site
from stateroom.games.nationgame.ui import atlas
from stateroom.games.nationgame.world import World
from stateroom.tables.state.snapshot import OpenOffer
from stateroom.web.look import Inputs
from stateroom.web.look.sheets import Sheets


class _Asked(Struct):
    """The link that opened the sheet, and over that what has been filled in."""

    x: Number | None = None
    y: Number = 0
    at: Point | None = None
    id: str = ""
    city: str = ""
    army: str = ""
    goal: str = ""
    kind: str = ""
    count: Amount | None = None
    change: Amount | None = None

    @property
    def point(self) -> Point | None:
        return self.at or (None if self.x is None else (self.x, self.y))


class NationSheets(Sheets):
    def __init__(self, view: View, offers: list[OpenOffer], form: Mapping[str, Any]) -> None:
        super().__init__(view, offers, form)
        self.asked = convert({name: value for name, value in form.items() if value}, _Asked, strict=False)
        self.known: Situation = view.details
        self.world: World = view.papers
        self.realm = self.known.realm
        self.cities = self.realm.settlements(self.seat)

    def inputs(self, name: str) -> Inputs:
        return {"realm": self.realm, "world": self.world} | super().inputs(name)

    def spot(self) -> Inputs:
        """With none given, it suggests one."""
        realm, world, seat = self.realm, self.world, self.seat
        capitol = next((each.at for each in self.cities if realm.is_capitol(each)), None)
        home = capitol or world.homes.get(seat) or next(iter(world.homes.values()), (0, 0))
        if not (at := self.asked.point):
            taken = realm.taken_points()
            site = city_site(world, home, taken) if capitol else safe_site(world, home, taken, RIVALS_KM)
            at = site or home
        draft: Action | None = None
        if not self.view.round:
            draft = actions.PlaceCapitol(at) if seat else None
        elif seat:
            name = self.asked.id or self.known.new_city
            draft = actions.FoundCity(name, at) if capitol else actions.FoundNation(at)
        others = [each for each in realm.settlements() if each.owner != seat]
        return {
            "at": at,
            "drawing": atlas.close_up(self.view, atlas.frame_of([at], 3, 14)),
            "draft": draft,
            "is_suggested": not self.asked.point,
            "own": min(((dist(each.at, at), each.name) for each in self.cities), default=None),
            "rival": min(((dist(each.at, at), each.name) for each in others), default=None),
        }

    def place(self) -> Inputs:
        if not (place := self.realm.places.get(self.asked.id)):
            raise NotFoundException(_("That settlement is gone."))
        if place.owner != self.seat or place.building:
            return {"place": place, "is_own": False}
        forecast = Forecast.of(self.view)
        alerts = [each for each in forecast.alerts() if each.about == place.id]
        return {"place": place, "is_own": True, "next": forecast.after.places.get(place.id), "alerts": alerts}

    def send(self) -> Inputs:
        """From a `city` or an `army`, to a `goal` or a point. What is left out gets a likely value."""
        realm, asked = self.realm, self.asked
        if not self.cities:
            raise NotFoundException(_("You have nobody to send."))
        army = next((each for each in realm.armies(self.seat) if each.id == asked.army), None)
        goal = next((each for each in realm.settlements() if each.id == asked.goal), None)
        origins = [each for each in self.cities if each is not goal] or self.cities
        city = max(origins, key=lambda each: (each.id == asked.city, each.population))
        start, point = army.at if army else city.at, asked.point
        near = [each for each in realm.settlements() if army or each is not city]
        near.sort(key=lambda each: (each.owner != self.seat, dist(each.at, start)))
        if not (goal or point):
            goal = max(near, key=lambda each: self._appeal(each, start), default=city)
        to, typed = goal.id if goal else point or city.at, asked.change or asked.count
        can_migrate = bool(goal and goal.owner == self.seat and not army)
        draft: Action
        if goal and can_migrate and asked.kind != "march":
            most, likely = city.civilians, realm.surplus(city) or min(city.civilians // 4, realm.room(goal))
            draft = actions.Migrate(city.id, goal.id, count := typed or max(likely, 1))
        else:
            most = city.garrison + realm.recruitable(city)
            count = army.size if army else typed or city.garrison or max(most // 4, 1)
            march = actions.March(self.known.new_army, city.id, count, to, enlist=True)
            draft = actions.Redirect(army.id, to) if army else march
        return {
            "army": army,
            "city": city,
            "origins": origins,
            "near": near,
            "goal": goal,
            "point": point,
            "can_migrate": can_migrate,
            "most": most,
            "count": count,
            "typed": typed or "",
            "draft": draft,
            "km": round(dist(start, goal.at if goal else point or start)),
            "beaten": goal and self._beaten(count, goal),
            "alerts": self._new_alerts(draft),
        }

    def _appeal(self, goal: Settlement, start: Position) -> tuple[bool, int]:
        """Of its own that migrants can reach, the one with the most room."""
        is_open = goal.owner == self.seat and dist(goal.at, start) <= self.world.migrants_reach
        return is_open, self.realm.room(goal) if is_open else 0

    def _beaten(self, size: int, goal: Settlement) -> int:
        rates, nations = self.world.options.rates, self.realm.nations
        return beaten(size, rates[nations[self.seat].level - 1], rates[nations[goal.owner].level - 1])

    def _new_alerts(self, order: Action) -> list[Alert]:
        """What the forecast would warn of, if this order were given, and does not already."""
        tried = deepcopy(self.realm)
        with suppress(Refused):
            Orders(tried, self.world, self.seat).carry_out(order)
        before = list(Forecast.of(self.view).alerts())
        return [alert for alert in Forecast(tried, self.world, self.seat).alerts() if alert not in before]

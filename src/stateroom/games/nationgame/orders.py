"""A nation's orders: giving them, taking them back, and the standing ones. Each checks, then changes."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import structs

from stateroom.engine import LARGEST_NUMBER, N_, Refused, require
from stateroom.games.nationgame import actions, printed
from stateroom.games.nationgame.events import Ordered, Staked, TakenBack, Tell, Unstaked, untold
from stateroom.games.nationgame.naming import name_of, unused
from stateroom.games.nationgame.realm import Party, Realm, Settlement, position
from stateroom.games.nationgame.setup import Point
from stateroom.games.nationgame.siting import is_clear
from stateroom.games.nationgame.travel import arrival
from stateroom.games.nationgame.world import World

MOST_ORDERS = 1000


def check_site(realm: Realm, world: World, at: Point) -> None:
    spacing = world.options.city_spacing
    require(world.is_land(at), N_("A settlement must stand on land."), "N1")
    text = N_("It must be at least {most} km from every other settlement and site.")
    require(is_clear(at, realm.taken_points(), spacing), text, most=spacing)


class Orders:
    def __init__(self, realm: Realm, world: World, seat: str, tell: Tell = untold) -> None:
        self.realm, self.world, self.seat, self.tell = realm, world, seat, tell
        self.nation = realm.nations[seat]

    @property
    def are_used_up(self) -> bool:
        """Those that were taken back count too, since each may have used up an id."""
        return self.nation.orders_given - self.nation.orders_before >= MOST_ORDERS

    def carry_out(self, action: Any) -> None:
        # Bots and standing orders pass no check of their fields, and a larger count could not be read back.
        if getattr(action, "count", 0) > LARGEST_NUMBER:
            action = structs.replace(action, count=LARGEST_NUMBER)
        getattr(self, action.do())(action)

    def found_city(self, order: actions.FoundCity) -> None:
        check_site(self.realm, self.world, order.at)
        cost, turns = printed.CITY_COST, self.world.building_turns(order.at)
        require(self.nation.resources >= cost, N_("A city costs {most} resources."), most=cost)
        self._claim(order.id)
        name = unused(name_of(order.id), " ", {each.name for each in self.realm.places.values()})
        site = Settlement(order.id, name, self.seat, order.at, self.world.zones(order.at), turns)
        self.realm.places[site.id] = site
        self.nation.resources -= cost
        self.tell(Staked(self.seat, site.name))
        self._record(order, subject=site.name, turn=self.realm.turn + turns - 1)

    def recruit(self, order: actions.Recruit) -> None:
        city = self._city(order.city)
        self._check_recruits(city, order.count)
        _arm(city, order.count)
        self._record(order, subject=city.name, count=order.count)

    def discharge(self, order: actions.Discharge) -> None:
        city = self._city(order.city)
        _check_garrison(city, order.count)
        _arm(city, -order.count)
        self._record(order, subject=city.name, count=order.count)

    def migrate(self, order: actions.Migrate) -> None:
        city = self._city(order.city)
        goal = self._other_city(order.to, city)
        _check_civilians(city, order.count)
        city.residents -= order.count
        self._send(order, city, goal.at, bound_for=goal.id)

    def march(self, order: actions.March) -> None:
        city, goal = self._city(order.city), self._point(order.to)
        if (lacking := order.count - city.garrison) > 0 and order.enlist:
            self._check_recruits(city, lacking)
        else:
            _check_garrison(city, order.count)
        self._claim(order.id)
        if lacking > 0:
            self.recruit(actions.Recruit(city.id, lacking))
        city.garrison -= order.count
        self._send(order, city, goal, id=order.id)

    def redirect(self, order: actions.Redirect) -> None:
        army = self._army(order.army)
        army.redirected = goal = self._point(order.to)
        self._forget_redirection(army)
        due = arrival(self.realm, self.world, army)
        self._record(order, subject=name_of(army.id), goal=self.realm.whereabouts(goal), turn=due)

    def ally(self, order: actions.Ally) -> None:
        is_rival = order.with_ != self.seat and order.with_ in self.realm.living()
        require(is_rival, N_("An ally must be another nation that is still in the game."))
        if order.with_ not in self.named():
            self._record(order, other=order.with_)

    def break_alliance(self, order: actions.BreakAlliance) -> None:
        """It also withdraws an offer: a refusal would betray whether that had just been accepted."""
        require(order.with_ in self.named(), N_("That nation is not your ally."))
        if all(each.order != order for each in self.nation.orders):
            self._record(order, other=order.with_)

    def named(self) -> list[str]:
        """As allies, in this turn too."""
        new = [each.order.with_ for each in self.nation.orders if type(each.order) is actions.Ally]
        return self.nation.named + new

    def take_back(self, action: actions.TakeBack) -> None:
        given = next((each for each in self.nation.orders if each.number == action.order), None)
        if not given:
            raise Refused(N_("You have given no such order this turn."))
        places, later = self.realm.places, [each for each in self.nation.orders if each.number > given.number]
        built_upon = N_("Those people have moved on. Take back your later orders first.")
        match given.order:
            case actions.FoundCity(id):
                self.nation.resources += printed.CITY_COST
                self.tell(Unstaked(self.seat, places.pop(id).name))
            case actions.Recruit(city, count):
                require(places[city].garrison >= count, built_upon)
                _arm(places[city], -count)
            case actions.Discharge(city, count):
                # Or the room that it made could be used twice, to pass the limit on soldiers.
                is_used = any(isinstance(each.order, actions.Recruit | actions.Migrate) for each in later)
                most = self.realm.recruitable(places[city]) if is_used else places[city].residents
                require(count <= most, built_upon)
                _arm(places[city], count)
            case actions.Migrate(city=city) | actions.March(city=city):
                own = (each for each in self.realm.parties if each.owner == self.seat)
                party = next(each for each in own if each.order == given.number)
                self.realm.parties.remove(party)
                self._forget_redirection(party)
                places[city].residents += party.size
                _arm(places[city], party.size if party.id else 0)
            case actions.Redirect(army):
                self._army(army).redirected = None
            case actions.Ally(other):
                self._forget(lambda order: order == actions.BreakAlliance(other))
        self.nation.orders.remove(given)
        self.tell(TakenBack(given), self.seat)

    def standing_order(self, action: actions.StandingOrder) -> None:
        city = self._city(action.city)
        if action.surplus_to is not None:
            self._other_city(action.surplus_to, city)
        city.keep_garrison, city.surplus_to = action.garrison, action.surplus_to
        self.follow_routine(city)

    def follow_routine(self, city: Settlement) -> None:
        """As far as the rules allow. What it orders can be taken back like any other order."""
        if city.keep_garrison is not None:
            lacking = min(city.keep_garrison - city.garrison, self.realm.recruitable(city))
            if lacking:
                self.carry_out((actions.Recruit if lacking > 0 else actions.Discharge)(city.id, abs(lacking)))
        if city.surplus_to and (count := self.realm.surplus(city)):
            with suppress(Refused):  # its destination has been lost
                self.carry_out(actions.Migrate(city.id, city.surplus_to, count))

    def _check_recruits(self, city: Settlement, count: int) -> None:
        _check_civilians(city, count)
        most = self.realm.recruits_allowed(self.seat)
        text = N_("At most 40% of a nation may be soldiers, so you can recruit {most}.")
        require(count <= most, text, most=most)

    def _city(self, id: str) -> Settlement:
        city = self.realm.places.get(id)
        if not city or city.building or city.owner != self.seat:
            raise Refused(N_("That is not a finished settlement of yours."))
        return city

    def _other_city(self, id: str, origin: Settlement) -> Settlement:
        require(id != origin.id, N_("Migrants must go to another settlement."))
        return self._city(id)

    def _army(self, id: str) -> Party:
        for army in self.realm.armies(self.seat):
            if army.id == id:
                return army
        raise Refused(N_("You have no such army."))

    def _point(self, to: str | Point) -> Point:
        if isinstance(to, str):
            goal = self.realm.places.get(to)
            require(goal and not goal.building, N_("There is no such finished settlement."))
            return self.realm.places[to].at
        require(self.world.holds(to), N_("There is nothing beyond the edge of the map."), "N3")
        return to

    def _claim(self, id: str) -> None:
        """The last check of all, since it uses the id up."""
        is_taken = id in self.realm.used_ids or id in self.realm.nations or id == "table"
        require(not is_taken, N_("That name has been used before. Choose another."))
        self.realm.used_ids.append(id)

    def _send(self, order: actions.Migrate | actions.March, city: Settlement, to: Point, **kind: Any) -> None:
        party = Party(self.seat, self.nation.orders_given + 1, order.count, position(city.at), to, **kind)
        self.realm.parties.append(party)
        goal, due = self.realm.whereabouts(to), arrival(self.realm, self.world, party)
        self._record(order, subject=city.name, goal=goal, count=order.count, turn=due)

    def _record(self, order: actions.Order, **words: Any) -> None:
        self.nation.orders_given += 1
        self.nation.orders.append(Ordered(self.nation.orders_given, order, **words))
        self.tell(self.nation.orders[-1], self.seat)

    def _forget(self, is_void: Callable[[actions.Order], bool]) -> None:
        self.nation.orders = [each for each in self.nation.orders if not is_void(each.order)]

    def _forget_redirection(self, army: Party) -> None:
        self._forget(lambda order: isinstance(order, actions.Redirect) and order.army == army.id)


def _arm(city: Settlement, count: int) -> None:
    city.residents, city.garrison = city.residents - count, city.garrison + count


def _check_civilians(city: Settlement, count: int) -> None:
    require(count <= city.civilians, N_("The civilians there number only {most}."), "N5", most=city.civilians)


def _check_garrison(city: Settlement, count: int) -> None:
    require(count <= city.garrison, N_("The garrison there numbers only {most}."), most=city.garrison)

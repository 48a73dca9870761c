"""Each gives one order at a time, from its own view, and then says that it is ready."""

from collections.abc import Iterator
from math import dist
from random import Random

from stateroom.engine import Action, Offer, Ready, View, any_answer, any_value
from stateroom.games.nationgame import actions, printed
from stateroom.games.nationgame.forecast import Forecast
from stateroom.games.nationgame.knowledge import Situation
from stateroom.games.nationgame.realm import Settlement
from stateroom.games.nationgame.siting import city_site

MOST_CITIES = 6
MOST_ORDERS = 16
RAID_FROM_LEVEL, RAID_CHANCE = 2, 0.7


def erratic(view: View, rng: Random) -> Action:
    offer = view.awaited[0]
    if offer.action is Ready and rng.random() < 0.6:
        offer = rng.choice(view.optional)
    is_plain = not offer.open_ended or offer.action is actions.TakeBack
    return any_answer(offer, rng) if is_plain else _any_order(offer, view.details, rng)


def _any_order(offer: Offer, known: Situation, rng: Random) -> Action:
    fields = {name: any_value(allowed, rng) for name, allowed in offer.fields.items()}
    goal = rng.choice(known.realm.settlements())
    point = goal.at[0] + rng.randint(-30, 30), goal.at[1] + rng.randint(-30, 30)
    match offer.action:
        case actions.FoundCity:
            fields |= {"id": known.new_city, "at": point}
        case actions.March:
            fields |= {"id": known.new_army, "to": rng.choice([goal.id, point]), "enlist": True}
        case actions.Redirect:
            fields["to"] = rng.choice([goal.id, point])
        case actions.StandingOrder:
            fields |= {"garrison": rng.choice([None, 5, 50]), "surplus_to": rng.choice([None, goal.id])}
    return offer.action(**fields)


def sensible(view: View, rng: Random) -> Action:
    if not view.seat:
        return view.awaited[0].action()
    counsel = _Counsel(view.details.realm, view.papers, view.seat, view.details, rng)
    if len(counsel.nation.orders) < MOST_ORDERS:
        for advice in (counsel.befriend, counsel.guard, counsel.build, counsel.spread, counsel.raid):
            if order := next(advice(), None):
                return order
    return actions.PlayOn()


class _Counsel(Forecast):
    """The most people win, so it keeps everyone breeding, and arms only when it must."""

    known: Situation
    rng: Random

    def __post_init__(self) -> None:
        super().__post_init__()
        self.capitol = self.realm.places[str(self.nation.capitol)]
        self.turns_left = self.world.options.rounds - self.realm.turn

    def _has_ordered(self, kind: type[Action], city: Settlement | None = None) -> bool:
        given = (each for each in self.nation.orders if isinstance(each.order, kind))
        return any(not city or each.subject == city.name for each in given)

    def befriend(self) -> Iterator[Action]:
        return map(actions.Ally, self.suitors())

    def guard(self) -> Iterator[Action]:
        besieged = [city for army, city in self.threats() if self.due(army) <= self.realm.turn + 1]
        for city in self.cities:
            # An army from next door would come unseen.
            wanted = city.population // (3 if city in besieged else 20)
            lacking = min(wanted - city.garrison, self.realm.recruitable(city))
            if self._has_ordered(actions.Recruit, city) or self._has_ordered(actions.Discharge, city):
                continue
            if lacking > 0 and (city in besieged or (city is self.capitol and lacking > city.garrison)):
                yield actions.Recruit(city.id, lacking)
            elif city.garrison > 2 * wanted + 10:
                yield actions.Discharge(city.id, city.garrison - wanted)

    def build(self) -> Iterator[Action]:
        has_room = len(self.places) < MOST_CITIES and self.turns_left > 3
        can_pay = self.nation.resources >= printed.CITY_COST
        if has_room and can_pay and (at := city_site(self.world, self.capitol.at, self.realm.taken_points())):
            yield actions.FoundCity(self.known.new_city, at)

    def spread(self) -> Iterator[Action]:
        """It fills each new city enough for research, and empties one just before it would disband."""
        reach = self.world.migrants_reach
        awaiting = {party.bound_for for party in self.realm.parties}
        for city in self.cities:
            if self._has_ordered(actions.Migrate, city) or not city.civilians:
                continue
            near = [each for each in self.cities if each is not city and dist(each.at, city.at) <= reach]
            goal = min(near, key=lambda each: (each.id in awaiting, each.population), default=None)
            if city.id not in self.after.places and (count := self.realm.surplus(city)):
                if goal:
                    yield actions.Migrate(city.id, goal.id, count)
                elif count := min(count, self.realm.recruits_allowed(self.seat)):
                    outside = city.at[0] + 1, city.at[1]
                    yield actions.March(self.known.new_army, city.id, count, outside, enlist=True)
            elif goal and not goal.population and goal.id not in awaiting and city.civilians > 400:
                yield actions.Migrate(city.id, goal.id, printed.CITY_QUORUM)

    def raid(self) -> Iterator[Action]:
        realm, capitol = self.realm, self.capitol
        foes = [each for each in realm.settlements() if not realm.are_friends(self.seat, each.owner)]
        # Any of the nearer ones, or a few kilometres would decide who is never raided.
        prey = min(foes, key=lambda each: dist(each.at, capitol.at) * self.rng.uniform(1, 1.5), default=None)
        for army in realm.armies(self.seat):
            if army.has_arrived and not army.redirected:
                yield actions.Redirect(army.id, (prey or capitol).id)
        count = min(capitol.civilians // self.rng.randint(6, 20), realm.recruits_allowed(self.seat))
        is_able = self.nation.level >= RAID_FROM_LEVEL and not realm.armies(self.seat)
        is_time = is_able and self.rng.random() < RAID_CHANCE
        reach = self.world.options.km_per_turn * self.turns_left
        if prey and count and is_time and dist(prey.at, capitol.at) <= reach:
            yield actions.March(self.known.new_army, capitol.id, count, prey.id, enlist=True)

"""How `sensible` runs its land."""

from collections import Counter
from functools import cached_property
from itertools import islice
from random import Random

from stateroom.engine import Action
from stateroom.games.revolution import actions as a
from stateroom.games.revolution import battles, making, work
from stateroom.games.revolution.defaults import by_worth
from stateroom.games.revolution.inventions import Catalogue, Kind, Terms
from stateroom.games.revolution.law import levies
from stateroom.games.revolution.law.clauses import Figure, Occasion
from stateroom.games.revolution.law.statutes import Case, objection, value
from stateroom.games.revolution.printed import FOOD, ORES, STEEL, SWORDSMEN, District, Stuff
from stateroom.games.revolution.rounds import next_upkeep
from stateroom.games.revolution.world import World

FERTILE = (District.AGRICULTURAL, District.RED_LIGHT)
LIVELIHOOD = (*FERTILE, District.CAPITAL)
APPEAL = {District.AGRICULTURAL: 6, District.CAPITAL: 5, District.RED_LIGHT: 4, District.MINING: 3}
CHANCE_TO_ATTACK = 0.4
WORTH_OF_A_TILE = 4
OFFERS_A_ROUND = 2
UNITS_ENOUGH = 2


class Household:
    """One decision's worth of thought. A method that returns None has nothing worth doing."""

    def __init__(self, world: World, seat: str, catalogue: Catalogue, rng: Random) -> None:
        self.world, self.seat, self.catalogue, self.rng = world, seat, catalogue, rng
        self.hand, self.tiles = world.hand(seat), world.tiles(seat)
        self.wants = {each.figure for goal in self.hand.goals.values() for each in goal.conditions}

    def fresh(self, district: District | None = None) -> list[str]:
        return [tile for tile in self.world.tiles(self.seat, district) if tile not in self.world.worked]

    def harvest(self, tile: str) -> int:
        """The food that it would keep from a round's work there."""
        if self.world.land[tile].district not in FERTILE:
            return 0
        made = making.yield_of(work.terms_of(self.world, self.seat, tile, FOOD) or Terms())
        dues = levies.assess(Case(self.world, self.seat), Occasion.PRODUCE, made)
        return made.get(FOOD, 0) - sum(due.amount for due in dues)

    @cached_property
    def rounds_to_upkeep(self) -> int:
        return next_upkeep(self.world) - self.world.round

    @cached_property
    def shortfall(self) -> int:
        """At the next upkeep, if it works all its land for food. Below zero, it is a surplus."""
        today = self.fresh() if self.world.turn and "passed" not in self.world.people[self.seat].marks else []
        coming = sum(self.harvest(tile) * (self.rounds_to_upkeep + (tile in today)) for tile in self.tiles)
        return levies.hunger_of(self.world, self.seat) - coming

    def appeal_of(self, tile: str) -> float:
        land = self.world.land[tile]
        free = (other for other in self.world.land.values() if other.district in FERTILE and not other.owner)
        return APPEAL.get(land.district, 1) + sum(map(land.touches, free)) / 2 + self.rng.random()

    # Work

    @cached_property
    def _projects(self) -> list[Terms]:
        """What would feed it better, arm it, or meet one of its goals."""
        world, seat = self.world, self.seat
        is_wanted = {
            Kind.BUILDING: Figure.BUILT in self.wants,
            Kind.TECHNOLOGY: Figure.DISCOVERIES in self.wants,
            Kind.UNIT: self.shortfall < 0 and not world.army(seat),
        }
        farms = world.tiles(seat, District.AGRICULTURAL)
        return [
            terms
            for terms in self.catalogue.entries
            if (is_wanted.get(terms.kind) or (farms and _feeds(terms)))
            and not terms.needs
            and terms.id not in self.hand.technologies
            and world.tiles(seat, terms.district)
            and (not terms.needs_target or self.site_for(terms))
        ]

    def site_for(self, terms: Terms) -> str | None:
        sites = self.world.tiles(self.seat, District.AGRICULTURAL if _feeds(terms) else None)
        return next((tile for tile in sites if terms.id not in self.world.land[tile].buildings), None)

    def improve(self) -> Action | None:
        world, seat = self.world, self.seat
        for terms in self._projects:
            tile = min(self.fresh(terms.district), key=self.harvest, default=None)
            if not (tile and self.hand.holds(terms.cost)):
                continue
            # A better farm makes up for the lost harvest, if there is a round in which to do it.
            to_spare = max(0, -self.shortfall) + _feeds(terms) * self.rounds_to_upkeep
            if self.harvest(tile) + terms.cost.get(FOOD, 0) > to_spare:
                continue
            if terms.id not in world.precedents and not (world.people[seat].turns or world.requests):
                return a.Petition(item=terms.id)
            job = a.Produce(tile, terms.id, self.site_for(terms))
            if not objection(work.plan, world, seat, job):
                return job
        return None

    def work(self) -> Action | None:
        world, seat = self.world, self.seat
        # The terms that it has asked for will need an unworked tile.
        asked = (self.catalogue.by_id.get(request.item or "") for request in world.requests.values())
        kept = [tile for each in asked if each and each.district for tile in self.fresh(each.district)[:1]]
        costs = (cost for terms in self._projects for cost in terms.cost.items())
        lacking = [good for good, count in costs if self.hand.count(good) < count]
        is_arming = world.tiles(seat, District.INDUSTRIAL) and world.army(seat) < UNITS_ENOUGH
        arms = [SWORDSMEN, STEEL] if is_arming else []
        order = [*[FOOD] * (self.shortfall >= 0), *lacking, *arms, FOOD, *reversed(ORES)]
        for tile in self.fresh():
            known = [] if tile in kept else work.feasible_at(world, seat, tile)
            for recipe in order:
                if recipe in known:
                    return a.Produce(tile, recipe)
        return None

    def crime(self) -> Action | None:
        if Figure.CRIMES not in self.wants or self.shortfall >= 0:
            return None
        law = next(filter(work.can_be_broken_unseen, self.world.statutes))
        return a.Crime(self.fresh(District.RED_LIGHT)[0], law.id)

    def attack(self) -> Action | None:
        """Land that it cannot feed it can still sell. It takes nobody's last tile."""
        world, seat, units = self.world, self.seat, self.world.fresh_units(self.seat)
        for tile in sorted(world.borderland(seat), key=self.appeal_of, reverse=True):
            owner, attack = world.land[tile].owner, a.Attack(tile, units)
            # It takes a stranger to have a unit for each tile.
            guards = len(world.tiles(owner)) if owner else 1
            chance = battles.chance(world, seat, tile, units, {SWORDSMEN: guards})
            is_worth_it = chance > CHANCE_TO_ATTACK and (guards > 1 or not owner)
            if is_worth_it and not objection(battles.check_attack, world, seat, attack):
                return attack
        return None

    # Trade

    def _spare(self, count: int) -> dict[str, int] | None:
        goods = {good: self.hand.count(good) for good in self.world.of_stuff(Stuff.GOOD) if good != FOOD}
        held = Counter(dict(Counter(goods).most_common()))
        return dict(Counter(islice(held.elements(), count))) if held.total() >= count else None

    def exchange(self) -> Action | None:
        """A waiver has it offered an exchange even when it has no market."""
        for tile in self.fresh(District.COMMERCIAL)[:1] if self.shortfall > 0 else ():
            if give := self._spare(value(self.world, "exchange_rate", self.seat, tile)):
                return a.Exchange(tile, give, {FOOD: 1})
        return None

    def seek_food(self) -> Action | None:
        """On the eve of the upkeep, for goods or else for the tile that it would lose anyway."""
        world = self.world
        asked = [deal.offer.to for deal in world.deals.values() if deal.seat == self.seat]
        if self.rounds_to_upkeep or len(asked) >= OFFERS_A_ROUND or self.shortfall <= 0:
            return None
        owners = (land.owner for land in world.land.values() if land.district in FERTILE)
        growers = [seat for seat in owners if seat and seat not in (self.seat, *asked)]
        growers = [seat for seat in growers if not world.is_ruler(seat)] or growers
        tiles, goods = by_worth(world, self.tiles)[1:][-1:], self._spare(2)
        if not (growers and (goods or tiles)):
            return None
        give = a.Side(goods) if goods and (not tiles or self.shortfall < 2) else a.Side(tiles=tiles)
        return a.OfferDeal(self.rng.choice(growers), give, a.Side({FOOD: 1}))

    def gains_by(self, offer: a.OfferDeal) -> bool:
        """Food is dear up to what the upkeep needs, and all but worthless beyond that."""
        got, given = offer.give, offer.get
        gain = Counter(got.goods)
        gain.subtract(given.goods)
        food, tiles = gain.pop(FOOD, 0), len(got.tiles) - len(given.tiles)
        relief = max(0, self.shortfall) - max(0, self.shortfall - food + tiles)
        worth = 5 * relief + food / 2 + gain.total() + gain[SWORDSMEN] + WORTH_OF_A_TILE * tiles
        keeps_its_living = {self.world.land[tile].district for tile in given.tiles}.isdisjoint(LIVELIHOOD)
        can_give = self.hand.holds(given.goods) and set(given.tiles) < set(self.tiles)
        return can_give and keeps_its_living and worth > 0


def _feeds(terms: Terms) -> bool:
    return any(effect.what == "food_yield" for effect in terms.effects)

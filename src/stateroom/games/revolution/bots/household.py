"""How `sensible` runs its land."""

from collections import Counter
from collections.abc import Collection
from random import Random

from stateroom.engine import Action
from stateroom.games.revolution import actions as a
from stateroom.games.revolution import battles, goals, levies, making, work
from stateroom.games.revolution.bots import politics
from stateroom.games.revolution.clauses import Figure, Occasion
from stateroom.games.revolution.inventions import Catalogue, Kind, Terms
from stateroom.games.revolution.printed import FOOD, ORES, STEEL, SWORDSMEN, District, Stuff
from stateroom.games.revolution.rounds import next_upkeep
from stateroom.games.revolution.statutes import Case, value
from stateroom.games.revolution.world import World

APPEAL = {District.AGRICULTURAL: 6, District.CAPITAL: 5, District.RED_LIGHT: 4, District.MINING: 3}
WORTH_OF_A_TILE = 8
FAIR_CHANCE = 0.45


class Household:
    def __init__(self, world: World, seat: str, catalogue: Catalogue, rng: Random) -> None:
        self.world, self.seat, self.catalogue, self.rng = world, seat, catalogue, rng
        self.hand, self.tiles = world.hand(seat), world.tiles(seat)
        self.fresh = [tile for tile in self.tiles if tile not in world.worked]
        self.wants = {each.figure for goal in self.hand.goals.values() for each in goal.conditions}

    def harvest(self, tile: str) -> int:
        """The food that it would keep from a round's work there."""
        if FOOD not in work.recipes_at(self.world, self.seat, tile):
            return 0
        made = making.yield_of(work.terms_of(self.world, self.seat, tile, FOOD) or Terms(FOOD))
        dues = levies.assess(Case(self.world, self.seat), Occasion.PRODUCE, made)
        return made.get(FOOD, 0) - sum(due.amount for due in dues)

    @property
    def shortfall(self) -> int:
        """At the next upkeep, if it works all its land for food. Below zero, it is a surplus."""
        world = self.world
        later = next_upkeep(world) - world.round
        today = (
            sum(map(self.harvest, self.fresh))
            if world.turn and "passed" not in world.people[self.seat].marks
            else 0
        )
        return levies.hunger_of(world, self.seat) - today - later * sum(map(self.harvest, self.tiles))

    def appeal_of(self, tile: str) -> float:
        land = self.world.land[tile]
        farms = sum(
            land.touches(self.world.land[farm]) for farm in self.world.tiles(None, District.AGRICULTURAL)
        )
        return APPEAL.get(land.district, 1) + farms * 0.5 + self.rng.random()

    def take_turn(self, may: Collection[type[Action]]) -> Action | None:
        shortfall = self.shortfall
        return (
            (politics.revolt(self) if a.Uprising in may else None)
            or (self._crime() if a.Crime in may else None)
            or self._improve(shortfall)
            or self._work(shortfall)
            or (self._exchange(shortfall) if a.Exchange in may else None)
            or (self._attack(shortfall) if a.Attack in may else None)
        )

    def _work(self, shortfall: int) -> Action | None:
        needed = [
            good
            for terms in self._projects()
            for good, count in terms.cost.items()
            if self.hand.count(good) < count
        ]
        arms = [STEEL] if self.world.tiles(self.seat, District.INDUSTRIAL) else []
        order = [*[FOOD] * (shortfall >= 0), *needed, *arms, FOOD, SWORDSMEN, self.rng.choice(ORES), STEEL]
        for tile in self.fresh:
            for recipe in (
                recipe for recipe in order if recipe in work.recipes_at(self.world, self.seat, tile)
            ):
                if work.is_feasible(self.world, self.seat, tile, recipe):
                    return a.Produce(tile, recipe)
        return None

    def _projects(self) -> list[Terms]:
        """What would feed it better, or meet one of its goals."""
        wanted = {Kind.BUILDING} if Figure.BUILT in self.wants else set()
        wanted |= {Kind.TECHNOLOGY} if Figure.DISCOVERIES in self.wants else set()
        farms = self.world.tiles(self.seat, District.AGRICULTURAL)
        return [
            terms
            for terms in self.catalogue.entries
            if (
                terms.kind in wanted
                or (farms and any(effect.what == "food_yield" for effect in terms.effects))
            )
            and terms.id not in self.hand.technologies
            and (not terms.district or self.world.tiles(self.seat, terms.district))
            and (terms.kind is not Kind.BUILDING or self._site(terms))
        ]

    def _site(self, terms: Terms) -> str | None:
        sites = self.world.tiles(self.seat, District.AGRICULTURAL if "food_yield" in terms.bonuses else None)
        return next((tile for tile in sites if terms.id not in self.world.land[tile].buildings), None)

    def _improve(self, shortfall: int) -> Action | None:
        world, seat = self.world, self.seat
        if shortfall >= 0 or world.people[seat].turns or world.requests:
            return None
        for terms in self._projects():
            tile = next(
                (tile for tile in self.fresh if terms.district in (None, world.land[tile].district)), None
            )
            if tile and self.hand.holds(terms.cost) and not terms.needs:
                if terms.id in world.precedents:
                    return a.Produce(tile, terms.id, self._site(terms))
                return a.Petition(item=terms.id)
        return None

    def answer_terms(self, name: str) -> Action | None:
        request = self.world.requests[name]
        if request.terms and (request.host == self.seat or self.hand.holds(request.terms.cost)):
            return a.AcceptTerms(name, self._site(request.terms))
        return None

    def _crime(self) -> Action | None:
        tile = next(tile for tile in self.fresh if self.world.land[tile].district is District.RED_LIGHT)
        law = next(law for law in self.world.laws if work.can_be_broken_unseen(law))
        return a.Crime(tile, law.id) if Figure.CRIMES in self.wants and self.shortfall < 0 else None

    def _spare(self, count: int) -> dict[str, int]:
        spare = Counter(
            {good: self.hand.count(good) for good in self.world.of_stuff(Stuff.GOOD) if good != FOOD}
        )
        return dict(
            Counter([good for good, held in spare.most_common() for _item in range(min(held, count))][:count])
        )

    def _exchange(self, shortfall: int) -> Action | None:
        tile = next(tile for tile in self.fresh if self.world.land[tile].district is District.COMMERCIAL)
        price = value(self.world, "exchange_rate", self.seat, tile)
        give = self._spare(price)
        return a.Exchange(tile, give, {FOOD: 1}) if shortfall > 0 and sum(give.values()) == price else None

    def _attack(self, shortfall: int) -> Action | None:
        world, units = self.world, self.world.fresh_units(self.seat)
        for tile in sorted(world.land, key=self.appeal_of, reverse=True):
            land = world.land[tile]
            attack = a.Attack(tile, units)
            # It takes a stranger to have about as many units as its land could keep.
            guard = {SWORDSMEN: len(world.tiles(land.owner)) if land.owner else 1}
            is_wanted = land.district in (District.AGRICULTURAL, District.RED_LIGHT) or shortfall < 0
            if (
                is_wanted
                and not work.objection(battles.check_attack, world, self.seat, attack)
                and battles.chance(world, self.seat, tile, units, guard)
                > (FAIR_CHANCE if land.owner else 0.3)
            ):
                return attack
        return None

    def _worth(self, side: a.Side, shortfall: int) -> float:
        food = 3 if shortfall > 0 else 0.8 if side.goods.get(FOOD, 0) <= -shortfall else 4
        goods = sum(
            count * (food if good == FOOD else 2 if good == SWORDSMEN else 1)
            for good, count in side.goods.items()
        )
        return goods + WORTH_OF_A_TILE * len(side.tiles)

    def gains_by(self, offer: a.OfferDeal) -> bool:
        keeps_land = len(offer.get.tiles) < len(self.tiles) + len(offer.give.tiles)
        shortfall = self.shortfall
        given = self._worth(offer.get, shortfall) + 3 * offer.get.goods.get(FOOD, 0) * (shortfall > 0)
        got = self._worth(offer.give, shortfall) if shortfall > 0 else self._worth(offer.give, -1000)
        return keeps_land and self.hand.holds(offer.get.goods) and got >= given

    def seek_food(self) -> Action | None:
        """It asks each seat that may have some, once a round."""
        world = self.world
        asked = [deal.offer.to for deal in world.deals.values() if deal.seat == self.seat]
        growers = [
            seat
            for seat in world.living()
            if world.tiles(seat, District.AGRICULTURAL) or world.is_ruler(seat)
        ]
        to = next((seat for seat in growers if seat not in (self.seat, *asked)), None)
        if to and next_upkeep(world) == world.round and self.shortfall > 0 and (give := self._spare(2)):
            return a.OfferDeal(to, a.Side(give), a.Side({FOOD: 1}))
        return None

    def pick_goal(self) -> Action | None:
        world, seat = self.world, self.seat
        if len(self.hand.goals) >= value(world, "open_goals", seat):
            return None
        is_ruler, districts = world.is_ruler(seat), {world.land[tile].district for tile in self.tiles}
        can_fight = is_ruler or District.INDUSTRIAL in districts
        prospects = {
            Figure.ROUNDS_IN_OFFICE: is_ruler,
            Figure.LAWS_PASSED: is_ruler,
            Figure.UPRISINGS: not is_ruler and self.shortfall > 0,
            Figure.UPRISINGS_SURVIVED: not is_ruler and self.shortfall > 0,
            Figure.DISCOVERIES: District.AGRICULTURAL in districts,
            Figure.BUILT: bool(districts & {District.MINING, District.RED_LIGHT}),
            Figure.CRIMES: District.RED_LIGHT in districts and bool(world.laws),
            Figure.GOODS: bool(districts & {District.MINING, District.AGRICULTURAL, District.RED_LIGHT}),
            Figure.PEACE: True,
            Figure.DEPOSITIONS: not is_ruler,
            Figure.PARTNERS: District.AGRICULTURAL in districts,
        } | dict.fromkeys((Figure.TILES, Figure.CONNECTED, Figure.VICTORIES), can_fight)
        cards = goals.cards_for(world, seat)

        def promise(name: str) -> float:
            card = cards[name]
            effort = goals.suggested_price(world, seat, goals.new_goal(world, seat, "", card.conditions))
            return prospects.get(card.conditions[0].figure, False) + card.points / effort / 4 - effort / 20

        return a.SetGoal(card=max(cards, key=promise)) if cards else None

"""The bots, and the automatic moderator."""

from collections.abc import Iterator
from itertools import product
from random import Random

from msgspec import structs

from stateroom.engine import MODERATOR, Action, Between, Names, Offer, Ready, Refusal, View, any_answer
from stateroom.games.peaceman import actions as a
from stateroom.games.peaceman import economy, trade
from stateroom.games.peaceman.chartering import faults, suggestions, warnings
from stateroom.games.peaceman.chartering.charter import Aim
from stateroom.games.peaceman.printed import BLOCK, HOLDS, Branch, Stat, Trait
from stateroom.games.peaceman.setup import Rules
from stateroom.games.peaceman.war import forces, orders
from stateroom.games.peaceman.world import Books, Deal, World, size_of

WORTH_RAISING = (Stat.INDUSTRY, Stat.TECHNOLOGY, Stat.RESILIENCE, Stat.OFFENSIVE, Stat.POPULATION)
UNTRIED = {a.OfferTrade, Ready}
"""At random: the first has no list of goods to draw from, and the second would only undo being done."""


def moderate(view: View, rng: Random) -> Action:
    """Refuses what a person would be warned of. It keeps every fortune, and goes by the counts."""
    world: World = view.details
    match action := any_answer(view.awaited[0], rng):
        case a.JudgeCharter(nation):
            note = _note(warnings.of_charter(view.papers.charters[nation], view.papers.rules))
            return a.JudgeCharter(nation, not note, note)
        case a.JudgeFortune(nation):
            return a.JudgeFortune(nation, keep=True)
        case a.JudgeGoal(nation, goal):
            return a.JudgeGoal(nation, goal, world.books[nation].goals[goal].is_reached)
        case a.Battle(attacker, defender):
            battle, force = orders.filled_in(world, attacker, defender), world.forces[attacker]
            stats, rules = world.nations[force.owner].stats, view.papers.rules
            note = _note(warnings.of_equipment(stats, (force.mobility, battle.attacker_weapon), rules))
            return a.CancelOrder(attacker, note) if note else structs.replace(battle, defender_weapon=None)
    return action


def _note(reasons: list[Refusal]) -> str:
    return " ".join(reason.sentence(Names()) for reason in reasons)


def _found(view: View, rng: Random) -> Action:
    rules, seats = view.papers.rules, view.papers.seats
    return a.SubmitCharter(suggestions.suggest(view.details, rules, seats, str(view.seat), rng))


def random_bot(view: View, rng: Random) -> Action:
    if view.viewer == MODERATOR:
        return moderate(view, rng)
    if view.awaited[0].action is a.SubmitCharter:
        return _found(view, rng)
    if view.awaited[0].action is not Ready or rng.random() < 0.2:
        return any_answer(rng.choice(view.awaited), rng)
    offers = view.optional
    while offers:
        offer = offers.pop(rng.choice(range(len(offers))))
        if offer.fields and offer.action not in UNTRIED:
            return any_answer(_modest(offer), rng)
    return Ready()


def _modest(offer: Offer) -> Offer:
    small = {
        name: Between(each.min, min(each.max, 10)) if type(each) is Between else each
        for name, each in offer.fields.items()
    }
    return structs.replace(offer, fields=small)


def sensible(view: View, rng: Random) -> Action:
    if view.viewer == MODERATOR:
        return moderate(view, rng)
    first = view.awaited[0]
    if first.action is a.SubmitCharter:
        return _found(view, rng)
    if view.seat not in view.details.nations:
        return any_answer(first, rng)
    cabinet = Cabinet(view, rng)
    match answer := any_answer(first, rng):
        case a.EndDeal(name) if cabinet.likes(cabinet.world.deals[name]):
            return a.AcceptDeal(name)
        case Ready():
            return next(cabinet.plans(), answer)
    return answer


class Cabinet:
    """A nation that mends first, then pursues its goals, and grows with what is left."""

    def __init__(self, view: View, rng: Random) -> None:
        self.world: World = view.details
        self.rules: Rules = view.papers.rules
        self.seat, self.rng = str(view.seat), rng
        self.nation = self.world.nations[self.seat]
        self.books: Books = self.world.books[self.seat]
        self.forces = self.world.forces_of(self.seat)
        self.aims = {goal.aim for goal in self.books.goals.values() if not (goal.met or goal.is_reached)}

    def likes(self, deal: Deal) -> bool:
        if deal.force:
            return max(1, deal.price) * BLOCK <= size_of(deal.arms)
        market = self.rules.market_price
        return deal.price >= market if deal.seller == self.seat else deal.price <= market

    def plans(self) -> Iterator[Action]:
        yield from self._keep_house()
        yield from self._mend()
        yield from self._spend()
        # Chance ends its month, since an offer or an order may come to nothing.
        if self.rng.random() < 0.6:
            yield from self.rng.choice((self._trade, self._settle, self._fight))()

    def _keep_house(self) -> Iterator[Action]:
        for name, force in self.forces.items():
            if force.is_contagious:
                yield a.Quarantine(name)
        if self.nation.story and len(self.aims) < 3:
            held = {goal.key for goal in self.books.goals.values()}
            yield from (a.SetGoal("", *key) for key in product(Aim, (False, True)) if key not in held)
        if self.nation.story and not (self.nation.heirs or self.nation.constitution.hereditary):
            yield a.NameHeir(Trait.MERCANTILE)

    def _mend(self) -> Iterator[Action]:
        price = self.rules.repair_price
        for seat in (self.seat, *(self.world.nations if Aim.HELP in self.aims else ())):
            if (damage := self.world.nations[seat].damage) and self.books.money >= price:
                yield a.Repair(seat, money=price * min(self.books.money // price, (damage + 1) // 2))
        if self.nation.damage >= self.rules.damage_limit and self.books.capacity:
            yield a.Repair(self.seat, points=1)

    def _spend(self) -> Iterator[Action]:
        if not (capacity := self.books.capacity):
            return
        stats = self.nation.stats
        for name, force in self.forces.items():
            half = stats[force.branch] * self.rules.blocks_a_point // 2
            lacking = forces.room_in(self.world, self.rules, self.seat, force.branch) // BLOCK - half
            if lacking > 1 and not force.support:
                yield a.Build(name, HOLDS[force.branch][0], min(capacity, lacking))
        owed = {
            stat: economy.still_owed(self.world, self.rules, self.seat, stat)
            for stat in WORTH_RAISING
            if not any(faults.over_caps(stats | {stat: stats[stat] + 1}, stat))
        }
        if owed:
            stat = min(owed, key=owed.__getitem__) if Aim.GROW in self.aims else next(iter(owed))
            yield a.Invest(stat, min(capacity, owed[stat]))

    def _trade(self) -> Iterator[Action]:
        world, others = self.world, [seat for seat in self.world.nations if seat != self.seat]
        if others and Aim.TRADE in self.aims and not any(deal.awaits for deal in world.deals.values()):
            other = self.rng.choice(others)
            for good in trade.tradable(world, self.seat, other):
                if not trade.rival(world, Deal(self.seat, other, 0, None, good)):
                    yield a.OfferTrade(other, good, self.rules.market_price)

    def _settle(self) -> Iterator[Action]:
        world = self.world
        for name, force in self.forces.items() if Aim.SETTLE in self.aims else ():
            is_busy = force.destination or world.is_engaged(name)
            if is_busy or force.branch is not Branch.GROUND or not force.strength:
                continue
            if forces.is_open_country(world, self.rules, force.place):
                yield a.FoundOutpost(name)
            for site in forces.open_sites(world, self.rules, force.place):
                yield a.GiveOrders(name, to=site)

    def _fight(self) -> Iterator[Action]:
        world, stats = self.world, self.nation.stats
        for name, force in self.forces.items() if Aim.WIN in self.aims and not world.orders else ():
            for target, enemy in () if force.wounded or world.is_engaged(name) else world.forces.items():
                has_edge = enemy.branch is force.branch and _edge(stats, world.nations[enemy.owner].stats) > 0
                if has_edge and not orders.objection(world, self.rules, name, target):
                    yield a.OrderAttack(name, target)


def _edge(own: dict[str, int], theirs: dict[str, int]) -> int:
    return own[Stat.OFFENSIVE] - theirs[Stat.OFFENSIVE] + 2 * (own[Stat.TECHNOLOGY] - theirs[Stat.TECHNOLOGY])

"""`random` tries everything, with laws, deals, goals and terms of its own making."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from stateroom.engine import Action, Offer, Ready, View, any_answer, any_value
from stateroom.games.revolution import actions as a
from stateroom.games.revolution import battles, goals, uprisings
from stateroom.games.revolution.law.clauses import GROUPS, Binding, Condition, Figure
from stateroom.games.revolution.law.drafting import law_from
from stateroom.games.revolution.printed import FOOD, MILITIA, STEEL, Phase, Stuff, some
from stateroom.games.revolution.setup import deck, examples
from stateroom.games.revolution.work import rates
from stateroom.games.revolution.world import World

# A goal that has to be claimed needs a person's judgement, so it sets none and claims none.
NEVER = (a.ClaimGoal, Ready)
MOST_PICKED = 1000
SELDOM = {a.Uprising: 0.2, a.Petition: 0.3, a.Queue: 0.2, a.Pass: 0.3}
"""Or they would crowd out the work of the land."""
LAWS_A_ROUND = 2
CONDITIONS = (None, Condition(Figure.TILES, 2), Condition(Figure.GOODS, 3, at_most=True))


def random_bot(view: View, rng: Random) -> Action:
    offers = view.awaited
    if offers[0].action is Ready and _is_aimless(view):
        offers = [offer for offer in view.optional if offer.action is a.SetGoal] or offers
    elif offers[0].action is Ready and rng.random() < 0.5:
        offers = [*offers, *(offer for offer in view.optional if offer.action not in NEVER)]
    offer = offers[0]
    if len(offers) > 1:
        [offer] = rng.choices(offers, [SELDOM.get(offer.action, 1) for offer in offers])
    return _compose(view, offer, rng) or any_answer(view.awaited[0], rng)


def _is_aimless(view: View) -> bool:
    """Only goals score, and a table on which nobody does ends in a tie of all."""
    world: World = view.details
    return world.phase is Phase.GOALS and not world.hand(str(view.seat)).goals


def _compose(view: View, offer: Offer, rng: Random) -> Action | None:
    if not (offer.open_ended or offer.action is a.PriceGoal):
        return any_answer(offer, rng)
    world: World = view.details
    seat = str(view.seat)
    picked = {name: any_value(allowed, rng) for name, allowed in offer.fields.items()}
    match offer.action:
        case a.Produce if picked:
            return a.Produce(**picked, target=rng.choice(list(world.land)))
        case a.Exchange if picked:
            give, get = rng.choice(rates(world, seat, picked["tile"]))
            goods, on_sale = _goods(world, seat), world.of_stuff(Stuff.GOOD)
            if sum(goods.values()) >= give:
                return a.Exchange(picked["tile"], _some_of(goods, give, rng), {rng.choice(on_sale): get})
        case a.Crime:
            return a.Crime(picked["tile"], rng.choice(world.statutes).id)
        case a.Attack:
            tile, units = rng.choice(list(world.land)), world.fresh_units(seat)
            if units and world.land[tile].owner != seat and (ways := battles.routes(world, seat, tile)):
                army = _some_of(units, rng.randint(1, sum(units.values())), rng)
                return a.Attack(tile, army, rng.choice(ways))
        case a.Defend:
            units = world.fresh_units(seat)
            return a.Defend(_some_of(units, rng.randint(0, sum(units.values())), rng))
        case a.Uprising:
            return a.Uprising(list(dict.fromkeys(picked["with"])))
        case a.SetOdds:
            support, usual = rng.randint(2, 6), uprisings.suggested_odds(world)
            return a.SetOdds(support, rng.randrange(min(3, support)), rng.randint(1, usual.needed + 1))
        case a.Petition if picked["item"]:
            return a.Petition(item=picked["item"], with_=picked["with"][:1] * (rng.random() < 0.2))
        case a.NameTerms:
            return a.NameTerms(**picked, keep=rng.choice(list(a.Keep)))
        case a.AcceptTerms:
            return a.AcceptTerms(picked["petition"], rng.choice(list(world.land)))
        case a.OfferDeal:
            goods = _goods(world, seat)
            wanted = rng.choice([ware for ware in world.wares if ware != MILITIA])
            given = a.Side(_some_of(goods, min(2, len(goods)), rng), _rarely(world.tiles(seat), rng))
            asked = a.Side({wanted: rng.randint(0, 1)}, _rarely(world.tiles(picked["to"]), rng))
            return a.OfferDeal(picked["to"], given, asked)
        case a.AnnounceLaw:
            recent = [law.author for law in (*world.bills, *world.ended) if law.round == world.round]
            return any_law(world, seat, rng) if recent.count(seat) < LAWS_A_ROUND else None
        case a.SetGoal:
            condition = Condition(rng.choice(list(goals.WORTH)), rng.randint(1, 2))
            return rng.choice([a.SetGoal(card=rng.choice(list(deck()))), a.SetGoal(conditions=[condition])])
        case a.PriceGoal:
            return a.PriceGoal(picked["goal"], rng.randint(1, 6))
        case a.Spend:
            return a.Spend(picked["to"], some(world.treasury))
        case a.Queue:
            return a.Queue(dict.fromkeys(world.tiles(seat), rng.choice((FOOD, STEEL))))
        case a.AcceptDeal:
            return a.AcceptDeal(**picked)
    return None


def any_law(world: World, author: str, rng: Random) -> a.AnnounceLaw:
    """Two examples run together, and turned on other people."""
    law, rider = (law_from(name, world, author) for name in rng.sample(list(examples()), 2))
    law.clauses += rider.clauses * (rng.random() < 0.3)
    for clause in law.clauses:
        if isinstance(clause, Binding) and rng.random() < 0.3:
            clause.who = rng.choice([*GROUPS, rng.choice(list(world.people))])
            clause.when = rng.choice(CONDITIONS)
    return law


def _goods(world: World, seat: str) -> dict[str, int]:
    return {good: count for good in world.of_stuff(Stuff.GOOD) if (count := world.hand(seat).count(good))}


def _some_of(goods: dict[str, int], count: int, rng: Random) -> dict[str, int]:
    count = min(count, MOST_PICKED)  # each is drawn singly, and an adjustment can give a billion
    return dict(Counter(rng.sample(list(goods), count, counts=list(goods.values())))) if count else {}


def _rarely(tiles: Sequence[str], rng: Random) -> list[str]:
    return [rng.choice(tiles)] if tiles and rng.random() < 0.1 else []

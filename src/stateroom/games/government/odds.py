"""The chances of each choice, from the same tables and comparisons that the rules use."""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise, product

from msgspec import Struct

from stateroom.games.government.effects import victor_of
from stateroom.games.government.events import Plan, Victor
from stateroom.games.government.printed import POLICIES, Effect, Form, Policy
from stateroom.games.government.world import Country, Status, World

TOTALS = Counter(map(sum, product(range(1, 7), repeat=2)))


class Band(Struct, frozen=True):
    lowest: int
    highest: int
    chance: Fraction
    effect: Effect


@cache
def bands(form: Form, policy: Policy) -> list[Band]:
    table = POLICIES[form][policy]
    spans = (range(below + 1, highest + 1) for below, highest in pairwise([1, *table]))
    return [
        Band(span[0], span[-1], Fraction(sum(TOTALS[each] for each in span), 36), table[span[-1]])
        for span in spans
    ]


@cache
def expected_points(form: Form, policy: Policy) -> float:
    return float(sum(band.chance * band.effect.points for band in bands(form, policy)))


@lru_cache(maxsize=1024)
def battle(attacker_tech: int, defender_tech: int) -> dict[Victor, Fraction]:
    """The chances of one roll of a war."""
    ways = dict.fromkeys(Victor, 0)
    for attack, defence in product(TOTALS, repeat=2):
        ways[victor_of(attack * attacker_tech, defence * defender_tech)] += TOTALS[attack] * TOTALS[defence]
    return {victor: Fraction(count, 36 * 36) for victor, count in ways.items()}


def conquest(world: World, country: Country, plan: Plan) -> float:
    """The chance of winning in the end, since a war goes on until it is decided."""
    chances = campaign(world, country, plan)
    return float(chances[Victor.AGGRESSOR]) / (1 - float(chances[Victor.NEITHER]))


def campaign(world: World, country: Country, plan: Plan) -> dict[Victor, Fraction]:
    """The chances of the first roll of an invasion or a rebellion."""
    enemy = world.countries[plan.target or str(country.occupier)]
    if enemy.status is Status.ANARCHY:
        return {victor: Fraction(victor is Victor.AGGRESSOR) for victor in Victor}
    return battle(country.tech, enemy.tech)

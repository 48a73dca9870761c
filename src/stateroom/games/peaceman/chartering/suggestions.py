"""A legal nation, made up, for a player to edit or a bot to play."""

from math import dist
from random import Random

from stateroom.engine import N_, _
from stateroom.games.peaceman import printed
from stateroom.games.peaceman.chartering import faults
from stateroom.games.peaceman.chartering.charter import (
    Aim,
    Card,
    Charter,
    Constitution,
    Person,
    Story,
    Unit,
    Wish,
    same,
)
from stateroom.games.peaceman.geography import Place
from stateroom.games.peaceman.printed import GOVERNMENTS, Branch, Economy, Government, Stat, Trait
from stateroom.games.peaceman.setup import Player, Rules
from stateroom.games.peaceman.world import World

GOODS = (
    *(N_("Grain"), N_("Fish"), N_("Timber"), N_("Coal"), N_("Oil"), N_("Iron"), N_("Copper"), N_("Cotton")),
    *(N_("Rubber"), N_("Sugar"), N_("Coffee"), N_("Machinery"), N_("Medicine"), N_("Salt"), N_("Wool")),
)
PLACES = (
    N_("A mountainous coast"),
    N_("A river plain"),
    N_("A high plateau"),
    N_("A land of lakes and forests"),
)
PASTS = (
    N_("A union of trading ports, which has grown rich and would like to be left alone."),
    N_("The heartland of a fallen empire, which has not forgotten its old borders."),
    N_("A young state of settlers and exiles, with much to prove."),
)
LIVES = (
    N_("A harbour clerk’s child, who rose by never forgetting a name."),
    N_("A hero of the last war, who has no wish for another."),
    N_("A teacher from the provinces, whom nobody took seriously in time."),
)
FORCES = {Branch.GROUND: N_("Army"), Branch.NAVAL: N_("Fleet"), Branch.AIR: N_("Air wing")}
_STARTS = (
    *("Al", "Bor", "Cal", "Dru", "Est", "Fen", "Gal", "Hol", "Ist", "Jor", "Kes", "Lum"),
    *("Mor", "Nor", "Ost", "Pel", "Quen", "Ros", "Sar", "Tal", "Ul", "Vel", "Wen", "Zan"),
)
_LANDS = ("avia", "mark", "oria")
_PEOPLE = ("a", "ek", "ina", "o", "ric")
_TOWNS = ("burg", "ford", "haven", "ton")


def nation_name(index: int) -> str:
    return _STARTS[index % len(_STARTS)] + _LANDS[(index + index // len(_STARTS)) % len(_LANDS)]


def free_site(world: World, index: int) -> Place:
    """The site of the seat with that index, unless a nation lies too near to it."""
    sites, homes = world.map.sites(), [nation.home for nation in world.nations.values()]
    in_turn = [*sites[index:], *sites[:index]]
    return next((site for site in in_turn if all(dist(site, home) > 25 for home in homes)), in_turn[0])


def site_for(world: World, seats: list[Player], seat: str) -> Place:
    return free_site(world, [each.id for each in seats].index(seat))


def goods_in(world: World) -> list[str]:
    """An agreement needs the same word on both lists, so those in use come before the reader's own."""
    lists = (nation.constitution for nation in world.nations.values())
    traded = {same(good): good for each in lists for good in (*each.exports, *each.imports)}
    fresh = [good for good in map(_, GOODS) if same(good) not in traded]
    return [*traded.values(), *fresh[: max(0, len(GOODS) - len(traded))]]


def suggest(world: World, rules: Rules, seats: list[Player], seat: str, rng: Random) -> Charter:
    def names(endings: tuple[str, ...], count: int) -> str:
        return ", ".join(start + rng.choice(endings) for start in rng.sample(_STARTS, count))

    place = site_for(world, seats, seat)
    goods = rng.sample(goods_in(world), printed.EXPORTS + printed.IMPORTS)
    life, land, past = (_(rng.choice(texts)) for texts in (LIVES, PLACES, PASTS))
    story = Story(life, land, past, names(_PEOPLE, 6), names(_TOWNS, 6))
    goals = [Wish(aim=rng.choice([*Aim]), is_long=True), *(Wish(aim=aim) for aim in rng.sample([*Aim], 3))]
    while True:
        government = rng.choice(list(Government))
        is_crowned = government in (Government.MONARCHY, Government.CONSTITUTIONAL_MONARCHY)
        constitution = Constitution(
            government,
            None if government in GOVERNMENTS else rng.choice(list(GOVERNMENTS)),
            economy=rng.choice(list(Economy)),
            term=0 if is_crowned else rng.choice((0, 48, 60)),
            hereditary=is_crowned,
            place=place,
            exports=goods[: printed.EXPORTS],
            imports=goods[printed.EXPORTS :],
        )
        extras = rng.sample(list(Stat) * 3, printed.CARD_POINTS - 2 * len(Stat))
        leader = Person(names(_PEOPLE, 1), rng.choice(list(Trait)), rng.randint(30, 65))
        card = Card(*(2 + extras.count(stat) for stat in Stat))
        charter = Charter("", constitution, leader, story, goals, [], card)
        stats = faults.stats_of(charter)
        if not any(fault for stat in Stat for fault in faults.over_caps(stats, stat)):
            charter.orbat = [_half_of(branch, stats, rules) for branch in Branch]
            return charter


def _half_of(branch: Branch, stats: dict[str, int], rules: Rules) -> Unit:
    """Of what the branch may have, with the best mobility that its Technology allows."""
    asset, size = printed.HOLDS[branch][0], stats[branch] * rules.blocks_a_point * printed.BLOCK // 2
    known = [each for each in printed.LADDERS[branch] if rules.period.needs(each) <= stats[Stat.TECHNOLOGY]]
    unit = Unit(branch, name=_(FORCES[branch]), mobility=known[-1] if known else None)
    setattr(unit, asset, size // printed.WORTH[asset])
    return unit

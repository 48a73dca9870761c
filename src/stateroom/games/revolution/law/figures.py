"""Counts what a condition or a cap asks about."""

from collections.abc import Iterable, Mapping

from stateroom.games.revolution.law.clauses import Condition, Figure
from stateroom.games.revolution.printed import Stuff
from stateroom.games.revolution.world import World


def holds_in_law(world: World, seat: str, condition: Condition) -> bool:
    """Others can tell whom a law binds, so it goes by the books (R20)."""
    figure, what = condition.figure, condition.what
    if figure in (Figure.GOODS, Figure.UNITS):
        return condition.is_met_by(count_wares(world, world.hand(seat).books(), figure, what))
    return condition.is_met_by(count(world, seat, figure, what))


def count(world: World, seat: str, figure: Figure, what: str | None, baseline: Mapping[str, int] = {}) -> int:
    hand = world.hand(seat)
    match figure:
        case Figure.TILES:
            return count_tiles(world, world.tiles(seat), what)
        case Figure.SHARE:
            whole = max(1, count_tiles(world, world.land, what))
            return 100 * count_tiles(world, world.tiles(seat), what) // whole
        case Figure.CONNECTED:
            return _largest_region(world, world.tiles(seat))
        case Figure.GOODS | Figure.UNITS:
            return count_wares(world, hand.goods, figure, what)
        case Figure.LARGEST_ARMY:
            return all(world.army(seat) > world.army(other) for other in world.people if other != seat)
        case Figure.POINTS:
            return world.people[seat].points
        case Figure.ACTIONS:
            return world.people[seat].turns

    def since(key: str) -> int:
        return hand.tallies.get(key, 0) - baseline.get(key, 0)

    if figure is Figure.PARTNERS and not what:
        return sum(since(f"{figure}:{other}") > 0 for other in world.people)
    return since(f"{figure}:{what}" if what else figure)


def count_tiles(world: World, tiles: Iterable[str], what: str | None) -> int:
    return sum(what in (None, tile, world.land[tile].district) for tile in tiles)


def count_wares(world: World, goods: Mapping[str, int], figure: Figure, what: str | None) -> int:
    wares = [what] if what else world.of_stuff(Stuff.UNIT if figure is Figure.UNITS else Stuff.GOOD)
    return sum(goods.get(ware, 0) for ware in wares)


def _largest_region(world: World, tiles: list[str]) -> int:
    unseen, largest = [world.land[tile] for tile in tiles], 0
    while unseen:
        region = [unseen.pop()]
        for land in region:
            region += [other for other in unseen if other.touches(land)]
            unseen = [other for other in unseen if not other.touches(land)]
        largest = max(largest, len(region))
    return largest


def subjects_of(world: World, figure: Figure) -> list[str] | None:
    """What may narrow a figure. None if any name may, as that of something yet to be invented."""
    match figure:
        case Figure.TILES | Figure.SHARE:
            return list(dict.fromkeys([*(land.district for land in world.land.values()), *world.land]))
        case Figure.GOODS | Figure.PRICE:
            return world.of_stuff(Stuff.GOOD) + world.of_stuff(Stuff.NOTE)
        case Figure.UNITS:
            return world.of_stuff(Stuff.UNIT)
        case Figure.DEPOSITIONS | Figure.PARTNERS:
            return list(world.people)
        case Figure.LAWS_REPEALED:
            return world.repealable()
        case Figure.BUILT | Figure.DISCOVERIES:
            return None
    return []

"""An uprising, which no law can touch (R11 to R14)."""

from fractions import Fraction

from stateroom.engine import N_, Refused, Scene, require
from stateroom.games.revolution import actions, events
from stateroom.games.revolution.battles import at_least
from stateroom.games.revolution.events import Fate
from stateroom.games.revolution.law import lawmaking
from stateroom.games.revolution.law.clauses import Figure
from stateroom.games.revolution.printed import LARGEST_COUNT, District, Phase, Stuff
from stateroom.games.revolution.world import Placing, Rising, World


def free_to_rise(world: World) -> list[str]:
    passed = [seat for seat, standing in world.people.items() if "passed" in standing.marks]
    barred = {*passed * (not world.rise_after_passing), *world.rulers() * (not world.rise_from_a_capital)}
    return [seat for seat in world.living() if seat not in barred]


def call(world: World, seat: str, action: actions.Uprising, scene: Scene) -> None:
    require(len(set(action.with_)) == len(action.with_), N_("Name each seat once."))
    world.rising = Rising(seat, [seat], list(action.with_))
    scene.tell(events.UprisingCalled(seat))


def join(world: World, seat: str, action: actions.Join, scene: Scene) -> None:
    rising = _rising(world)
    rising.asked.remove(seat)
    rising.seats += [seat] * action.approve
    scene.tell(events.Joined(seat, action.approve))


def suggested_odds(world: World) -> actions.SetOdds:
    strength = sum(len(world.tiles(seat)) + world.army(seat) for seat in world.rulers())
    return actions.SetOdds(support=4, lose=2, needed=min(-(-strength // 2), LARGEST_COUNT))


def set_odds(world: World, seat: str, odds: actions.SetOdds, scene: Scene) -> None:
    if odds.lose >= odds.support:
        raise Refused(N_("The roll that loses a tile must be below the one that supports."), "R12")
    rising = _rising(world)
    rising.odds, rising.asked = odds, list(rising.seats)
    scene.tell(events.OddsSet(odds.support, odds.lose, odds.needed))


def tiles_of(world: World, seats: list[str]) -> list[str]:
    return [tile for tile, land in world.land.items() if land.owner in seats]


def chance(tiles: int, odds: actions.SetOdds) -> Fraction:
    return at_least(odds.needed, tiles, Fraction(7 - odds.support, 6))


def go_ahead(world: World, seat: str, action: actions.GoAhead, scene: Scene) -> None:
    rising = _rising(world)
    rising.asked.remove(seat)
    if not action.approve:
        world.people[rising.caller].marks.append("backed_down")
        world.rising = None
        scene.tell(events.CalledOff(rising=True))
    elif not rising.asked and rising.odds:
        _rise(world, rising, rising.odds, scene)


def _rise(world: World, rising: Rising, odds: actions.SetOdds, scene: Scene) -> None:
    seats = [seat for seat in world.people if seat in rising.seats]
    tiles = tiles_of(world, seats)
    dice = dict(zip(tiles, scene.faces(len(tiles), N_("One for each rebel tile, row by row")), strict=True))
    supporters = sum(die >= odds.support for die in dice.values())
    scene.tell(events.Rose(supporters, odds.needed))
    rulers, world.rising, world.strife = world.rulers(), None, True
    for tile in [tile for tile, die in dice.items() if die <= odds.lose]:
        world.hand_over(tile, None, scene)
    heirs = _overthrow(world, rulers, seats, scene) if supporters >= odds.needed else None
    for seat in seats:
        world.hands[seat].tally(Figure.UPRISINGS)
        if world.tiles(seat) or seat in (heirs or ()):
            world.hands[seat].tally(Figure.UPRISINGS_SURVIVED)
    if heirs is None:
        world.end_turn()
    else:
        world.phase, world.turn, world.placing = Phase.PLACEMENT, None, Placing("uprising", heirs)


def _overthrow(world: World, rulers: list[str], seats: list[str], scene: Scene) -> list[str]:
    """Returns those who take the capitals, in order."""
    capitals = [land for land in world.land.values() if land.district is District.CAPITAL]
    for land in capitals:
        land.owner = None
    for ruler in rulers:
        hand = world.hands[ruler]
        hand.add({unit: hand.count(unit) for unit in world.of_stuff(Stuff.UNIT)}, -1)
    for law in [*world.statutes, *world.bills]:
        lawmaking.end(world, law, Fate.REVOKED, scene)
        for seat in seats:
            world.hands[seat].tally(Figure.LAWS_REPEALED, law.id)
    if len(seats) <= len(capitals):
        return list(seats)
    left, drawn = list(seats), []
    for _capital in capitals:
        drawn.append(left.pop(scene.roll(1, N_("Draw for a capital"), sides=len(left)) - 1))
        scene.tell(events.Chosen(drawn[-1]))
    return drawn


def review(world: World, rising: Rising, scene: Scene) -> None:
    """An adjustment may have taken someone's land, or given them a capital."""
    if not {*rising.seats, *rising.asked} <= {*free_to_rise(world)}:
        world.rising = None
        scene.tell(events.CalledOff(rising=True))


def _rising(world: World) -> Rising:
    assert world.rising
    return world.rising

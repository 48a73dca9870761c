"""An attack, from its request for passage to its last die (R8 to R10)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import comb

from stateroom.engine import N_, Refusal, Refused, Scene, require
from stateroom.games.revolution import actions, events
from stateroom.games.revolution.events import Bundle, Thing
from stateroom.games.revolution.law import levies
from stateroom.games.revolution.law.clauses import Act, Figure, Occasion
from stateroom.games.revolution.law.statutes import Case, Deed, has_right, value
from stateroom.games.revolution.printed import Stuff, some
from stateroom.games.revolution.world import Battle, World

FACES = range(1, 7)
LIVES = "lives"
MOST_COUNTED = 200


def gatekeepers(world: World, seat: str, via: Sequence[str]) -> list[str]:
    """The owners whose leave an army needs."""
    lands = {tile: world.land[tile] for tile in via if world.land[tile].owner != seat}
    owners = (
        str(land.owner)
        for tile, land in lands.items()
        if not has_right(world, seat, Act.MARCH, land.owner, land.names(tile))
    )
    return list(dict.fromkeys(owners))


def can_reach(world: World, seat: str, tile: str) -> bool:
    """Without passing through any other."""
    target = world.land[tile]
    is_near = any(world.land[home].touches(target) for home in world.tiles(seat))
    return is_near or has_right(world, seat, Act.REACH, target.owner, target.names(tile))


def routes(world: World, seat: str, tile: str) -> list[list[str]]:
    """The shortest way to each tile from which this one can be attacked: an empty one, if it is adjacent."""
    land, target = world.land, world.land[tile]
    if can_reach(world, seat, tile):
        return [[]]
    unseen = [each for each in land if land[each].owner not in (None, seat, target.owner)]
    paths = [[each] for each in world.borderland(seat) if each in unseen]
    for path in paths:
        reached = {known[-1] for known in paths}
        onward = (each for each in unseen if each not in reached and land[each].touches(land[path[-1]]))
        paths += [[*path, each] for each in onward]
    return [path for path in paths if land[path[-1]].touches(target)]


def path_of(world: World, seat: str, via: Sequence[str], tile: str) -> list[str]:
    """With the tile from which the army sets out."""
    path = [*via, tile]
    return [home for home in world.tiles(seat) if world.land[home].touches(world.land[path[0]])][:1] + path


def _check_units(case: Case, units: Mapping[str, int]) -> None:
    world, hand = case.world, case.world.hand(case.seat)
    for unit, count in units.items():
        is_held = world.wares.get(unit) is Stuff.UNIT and hand.count(unit) >= count
        require(is_held, N_("You do not have those units."))
    if not hand.holds(units):
        case.object(Refusal(N_("Some of those units have fought this round already."), "R8"))


def check_attack(world: World, seat: str, action: actions.Attack) -> Case:
    case, units = Case(world, seat), some(action.units)
    require(world.land.keys() >= {action.tile, *action.via}, N_("There is no such tile."))
    target, via = world.land[action.tile], [world.land[tile] for tile in action.via]
    require(target.owner != seat, N_("That tile is yours."))
    require(units, N_("Send at least one unit."), "R8")
    _check_units(case, units)
    if any(land.owner in (None, target.owner) for land in via):
        raise Refused(N_("No army passes through neutral land, or the defender’s."), "R8")
    sets_out = can_reach(world, seat, [*action.via, action.tile][0])
    if not (sets_out and all(one.touches(next) for one, next in pairwise([*via, target]))):
        case.object(Refusal(N_("Your army cannot reach that tile that way."), "R8"))
    if "barred" in world.people[seat].marks and gatekeepers(world, seat, action.via):
        case.object(Refusal(N_("You were refused passage, and may not ask again this round."), "R8"))
    case.judge(Deed([Act.ATTACK], target.names(action.tile), target.owner, tiles_got=[action.tile]))
    levies.assess(case, Occasion.ATTACK, levies.after(world.hand(seat), gives=units), in_full=True)
    return case


def attack(world: World, seat: str, action: actions.Attack, scene: Scene) -> None:
    check_attack(world, seat, action).close()
    asked, defender = gatekeepers(world, seat, action.via), world.land[action.tile].owner
    world.battle = Battle(seat, action.tile, defender, action.via, asked, _in_order(world, action.units))
    scene.tell(events.Attacked(seat, Thing(action.tile)))
    _march(world, world.battle, scene)


def _in_order(world: World, units: Mapping[str, int]) -> dict[str, int]:
    """That in which they die."""
    return {unit: units[unit] for unit in world.wares if units.get(unit)}


def allow_passage(world: World, seat: str, action: actions.AllowPassage, scene: Scene) -> None:
    battle = _battle(world)
    scene.tell(events.PassageAnswered(seat, action.approve))
    if action.approve:
        battle.asked.remove(seat)
        _march(world, battle, scene)
    else:
        world.people[battle.attacker].marks.append("barred")
        world.battle = None


def _march(world: World, battle: Battle, scene: Scene) -> None:
    if battle.asked:
        return
    _spend(world, battle.attacker, battle.units)
    levies.levy(world, [battle.attacker], Occasion.ATTACK, scene)
    if battle.defender:
        world.strife = True
    else:
        battle.guard = {LIVES: value(world, "neutral_lives", battle.attacker)}
        scene.tell(events.Committed(battle.attacker, Bundle(dict(battle.units))))


def _spend(world: World, seat: str, units: Mapping[str, int]) -> None:
    hand = world.hands[seat]
    for unit, count in units.items():
        hand.spent[unit] = min(hand.count(unit), hand.spent.get(unit, 0) + count)


def defend(world: World, seat: str, action: actions.Defend, scene: Scene) -> None:
    battle, case = _battle(world), Case(world, seat)
    _check_units(case, some(action.units))
    case.close()
    battle.guard = _in_order(world, action.units)
    _spend(world, seat, battle.guard)
    scene.tell(events.Committed(battle.attacker, Bundle(dict(battle.units))))
    scene.tell(events.Committed(seat, Bundle(dict(battle.guard))))


def surrender(world: World, seat: str, action: object, scene: Scene) -> None:
    battle = _battle(world)
    if battle.guard is None:
        scene.tell(events.Committed(battle.attacker, Bundle(dict(battle.units))))
    scene.tell(events.Surrendered(seat))
    _finish(world, battle, True, scene)


def retreat(world: World, seat: str, action: object, scene: Scene) -> None:
    _finish(world, _battle(world), False, scene)


def bonus(world: World, name: str, seat: str | None, units: Mapping[str, int], tile: str) -> int:
    """The seat's and the tile's, and that of the best kind of unit that is still standing."""
    best = max((world.arms.get(unit, {}).get(name, 0) for unit, count in units.items() if count), default=0)
    return best + value(world, name, seat, tile if name == "defence_bonus" else None)


def neutral_roll(world: World, seat: str, tile: str) -> int:
    return value(world, f"{world.land[tile].district}_roll", seat)


def fight(world: World, seat: str, action: object, scene: Scene) -> None:
    battle = _battle(world)
    tile, defender, guard = battle.tile, battle.defender, battle.guard or {}
    attack = scene.roll(1, N_("Attack"), seat) + bonus(world, "attack_bonus", seat, battle.units, tile)
    defence = scene.roll(1, N_("Defence"), defender) if defender else neutral_roll(world, seat, tile)
    defence += bonus(world, "defence_bonus", defender, guard, tile)
    scene.tell(events.Clashed(seat, attack, defence))
    battle.rolls += 1
    loser, units = (defender, guard) if attack > defence else (seat, battle.units)
    fallen = next(unit for unit, count in units.items() if count)
    units[fallen] -= 1
    if loser:
        hand = world.hands[loser]
        hand.spent[fallen] = max(0, hand.spent.get(fallen, 0) - 1)
        hand.add({fallen: -1})


def review(world: World, battle: Battle, scene: Scene) -> None:
    """Ends a battle in which a side has no unit left, or from under which the land or a seat has gone."""
    sides = [(battle.attacker, battle.units), (battle.defender, battle.guard or {})]
    for seat, units in sides:
        units |= {unit: min(count, world.hands[seat].count(unit)) for unit, count in units.items() if seat}
    gone = any(not world.people[seat].alive for seat in (battle.attacker, *battle.asked))
    is_disarmed = battle.asked and not any(battle.units.values())
    if gone or is_disarmed or world.land[battle.tile].owner != battle.defender:
        world.battle = None
        scene.tell(events.CalledOff(rising=False))
        if not battle.asked:
            world.end_turn()
    elif not any(battle.units.values()):
        _finish(world, battle, False, scene)
    elif battle.guard is not None and not any(battle.guard.values()):
        _finish(world, battle, True, scene)


def _finish(world: World, battle: Battle, is_taken: bool, scene: Scene) -> None:
    if is_taken:
        world.hand_over(battle.tile, battle.attacker, scene)
        if battle.defender:
            levies.indemnify(world, battle.defender, scene)
    else:
        scene.tell(events.Held(battle.attacker, Thing(battle.tile)))
    if winner := battle.attacker if is_taken else battle.defender:
        world.hands[winner].tally(Figure.VICTORIES)
    world.battle = None
    world.end_turn()


def _battle(world: World) -> Battle:
    assert world.battle
    return world.battle


def chance(
    world: World, seat: str, tile: str, units: Mapping[str, int], guard: Mapping[str, int]
) -> Fraction:
    """That the attacker wins, if it is fought to the end with the bonuses that it starts with."""
    defender = world.land[tile].owner
    edge = bonus(world, "attack_bonus", seat, units, tile)
    edge -= bonus(world, "defence_bonus", defender, guard, tile)
    defences = FACES if defender else [neutral_roll(world, seat, tile)]
    hits = Counter(die + edge > defence for die in FACES for defence in defences)
    attackers, defenders = (min(sum(side.values()), MOST_COUNTED) for side in (units, guard))
    return at_least(defenders, attackers + defenders - 1, Fraction(hits[True], hits.total()))


@lru_cache(maxsize=1024)
def at_least(hits: int, rolls: int, each: Fraction) -> Fraction:
    """The chance of so many hits in so many rolls."""
    ways = (comb(rolls, hit) * each**hit * (1 - each) ** (rolls - hit) for hit in range(hits, rolls + 1))
    return sum(ways, Fraction(0))

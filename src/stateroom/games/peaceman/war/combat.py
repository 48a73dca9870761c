"""Battles and strategic attacks (P10 to P13, P15)."""

from collections.abc import Iterator

from stateroom.engine import N_, Scene, require
from stateroom.games.peaceman import actions, events
from stateroom.games.peaceman.actions import Battle
from stateroom.games.peaceman.chartering.charter import Aim
from stateroom.games.peaceman.events import Counts, Factor, ForceStep, Quoted, Score
from stateroom.games.peaceman.printed import COVER, LADDERS, Asset, Side, Stat
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.war import forces, travel, weapons
from stateroom.games.peaceman.world import Clash, Force, World, added

MOST_ROUNDS = 20


def _factors(world: World, side: Side, action: Battle) -> Iterator[Factor]:
    names = action.sides if side is Side.ATTACKER else action.sides[::-1]
    force, enemy = (world.forces[name] for name in names)
    own, theirs = world.nations[force.owner].stats, world.nations[enemy.owner].stats
    yield Factor(Stat.OFFENSIVE.text, own[Stat.OFFENSIVE])
    yield Factor(N_("Want of Industry"), -2 * max(0, own[force.branch] - own[Stat.INDUSTRY] - 1))
    yield Factor(Stat.TECHNOLOGY.text, 2 * max(0, own[Stat.TECHNOLOGY] - theirs[Stat.TECHNOLOGY]))
    yield Factor(N_("Surprise"), 2 * (action.surprise is side))
    yield Factor(N_("Enemy pinned"), 2 * (action.pinned not in (None, side)))
    if (clash := world.clash_of(*names)) and clash.winner == names[0]:
        yield Factor(N_("Momentum"), clash.streak)
    if force.mobility and enemy.mobility and force.branch is enemy.branch:
        ladder = LADDERS[force.branch]
        yield Factor(N_("Mobility"), 2 * max(0, ladder.index(force.mobility) - ladder.index(enemy.mobility)))
    if side is Side.DEFENDER and action.works:
        yield Factor(action.works.text, COVER[action.works])
    if side is Side.ATTACKER and force.strength > enemy.strength:
        yield Factor(N_("Numbers"), 2 * min(4, force.strength // enemy.strength))
    yield from weapons.factors_against(enemy)
    yield from (Factor(term.reason, term.points, is_own=True) for term in action.terms if term.side is side)


def battle(game: State, by: str, action: Battle, scene: Scene) -> None:
    world, names = game.world, action.sides
    attacker, defender = world.forces[action.attacker], world.forces[action.defender]
    require(attacker.owner != defender.owner, N_("A battle is between the forces of two nations."))
    require(world.can_fight(*names), N_("Both forces must have something fit to fight."))
    require(all(term.reason.strip() for term in action.terms), N_("Give the reason for your own term."))
    if world.order_of(*names):
        del world.orders[action.attacker]
        travel.move(attacker, defender.place)
        attacker.has_attacked = True
        world.books[attacker.owner].attacked.append(action.defender)
    if not (clash := world.clash_of(*names)):
        world.clashes.append(clash := Clash([*names]))
    if action.attacker_weapon:
        weapons.use(game, action.attacker_weapon, attacker, defender, scene)
    if action.defender_weapon:
        weapons.use(game, action.defender_weapon, defender, attacker, scene)
    limits = {name: world.forces[name].strength * (100 - world.forces[name].withdraw_at) for name in names}
    for _round in range(MOST_ROUNDS if action.whole else 1):
        _fight(game, action, clash, scene)
        shaken = [name for name in names if world.forces[name].strength * 100 <= limits[name]]
        if action.whole and shaken:
            # The round's loser goes first, and its going ends the battle for the other.
            if world.can_fight(*names):
                first = min(shaken, key=lambda name: name == clash.winner)
                withdraw(game, by, actions.Withdraw(first), scene)
            return
        action = Battle(*names, action.works, terms=action.terms, whole=action.whole)


def score(world: World, side: Side, action: Battle) -> Score:
    force = world.forces[getattr(action, side)]
    factors = [factor for factor in _factors(world, side, action) if factor.points]
    return Score(force.owner, Quoted(force.name), factors)


def _fight(game: State, action: Battle, clash: Clash, scene: Scene) -> None:
    world, names = game.world, action.sides
    fighters = world.forces[action.attacker], world.forces[action.defender]
    attack, defence = (score(world, side, action) for side in Side)
    clash.rounds += 1
    scene.tell(events.Scored(clash.rounds, attack, defence))
    world.scores = attack.total, defence.total
    lead = attack.total - defence.total
    margin = abs(lead) or 1
    while not lead:
        lead = scene.roll(1, N_("A tie"), attack.seat) - scene.roll(1, N_("A tie"), defence.seat)
    won = names[lead < 0]
    winner, loser = fighters if lead > 0 else fighters[::-1]
    clash.winner, clash.streak = won, clash.streak + 1 if clash.winner == won else 1
    dead = min(100, 10 * margin)
    wounded = min(100 - dead, 20 * margin)
    scene.tell(events.Fought(winner.owner, loser.owner, margin, dead, wounded))
    _bleed(loser, 10 * dead, 10 * wounded, scene)
    _bleed(winner, dead, wounded, scene)
    world.books[winner.owner].achieve(Aim.WIN)
    weapons.linger(game, fighters, scene)


def _share(counts: dict[Asset, int], per_mille: int) -> dict[Asset, int]:
    return {asset: (count * per_mille + 500) // 1000 for asset, count in counts.items()}


def _bleed(force: Force, dead_per_mille: int, wounded_per_mille: int, scene: Scene) -> None:
    dead, wounded = _share(force.fit, dead_per_mille), _share(force.fit, wounded_per_mille)
    wounded = {asset: min(count, force.fit[asset] - dead[asset]) for asset, count in wounded.items()}
    force.add(added(dead, wounded), -1)
    force.wounded = added(force.wounded, wounded)
    told = events.Bled(force.owner, Quoted(force.name), Counts(dead), Counts(wounded), Counts(force.fit))
    scene.tell(told, force.owner)


def withdraw(game: State, seat: str, action: actions.Withdraw, scene: Scene) -> None:
    force = game.world.forces[action.force]
    game.world.disengage(action.force)
    scene.tell(events.Withdrew(force.owner, Quoted(force.name)))
    if not force.stealth:
        force.add(dead := _share(force.fit, 100), -1)
        scene.tell(forces.news(force, ForceStep.LOST, counts=dead), force.owner)


def strike_scores(world: World, attacker: str, defender: str) -> tuple[int, int]:
    own, theirs = world.nations[attacker].stats, world.nations[defender].stats
    return own[Stat.OFFENSIVE] + own[Stat.TECHNOLOGY], theirs[Stat.RESILIENCE] + theirs[Stat.TECHNOLOGY]


def strategic_attack(game: State, by: str, action: actions.StrategicAttack, scene: Scene) -> None:
    world, seat, target = game.world, action.attacker, game.world.nations[action.defender]
    require(seat != action.defender, N_("A nation cannot strike at itself."), "P15")
    if world.order_of(seat, action.defender):
        del world.orders[seat]
        world.books[seat].has_struck = True
    attack, defence = strike_scores(world, seat, action.defender)
    target.shift(action.stat, min(0, defence - attack))
    left = target.stats[action.stat]
    scene.tell(events.Bombarded(seat, action.defender, action.stat, attack, defence, left))

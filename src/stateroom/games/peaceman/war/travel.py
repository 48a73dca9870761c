"""How fast forces go, and their marches (P16)."""

from math import ceil, dist

from stateroom.engine import Scene
from stateroom.games.peaceman.events import Bearing, Marched, Quoted
from stateroom.games.peaceman.geography import Place
from stateroom.games.peaceman.printed import LADDERS, Stat
from stateroom.games.peaceman.setup import Rules
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.world import Force, World


def miles_a_day(world: World, rules: Rules, force: Force) -> float:
    """A force with no mobility has the first of its ladder."""
    era, mobility = rules.period, force.mobility or next(iter(LADDERS[force.branch]), None)
    deployment = world.nations[force.owner].stats[Stat.DEPLOYMENT]
    percent = rules.base_speed_percent + rules.deployment_percent * deployment
    return (era.speeds[mobility] if mobility else era.ship_speed) * percent / 100


def days_to(world: World, rules: Rules, force: Force, place: Place) -> int:
    return ceil(round(world.map.distance(force.place, place) / miles_a_day(world, rules, force), 9))


def move(force: Force, place: Place) -> None:
    if place != force.place:
        force.place, force.works = place, None
    if place == force.destination:
        force.destination = None


def march(game: State, scene: Scene) -> None:
    """As the month ends. An attack has taken up a force's month."""
    world, rules = game.world, game.options
    for force in world.forces.values():
        if force.destination and not force.has_attacked:
            miles = miles_a_day(world, rules, force) * rules.days_a_month
            move(force, world.map.toward(force.place, force.destination, miles))
            near = min(world.nations, key=lambda seat: dist(force.place, world.nations[seat].home))
            away = round(world.map.distance(force.place, world.nations[near].home))
            where = Bearing(away, None if near == force.owner else near)
            scene.tell(Marched(force.owner, Quoted(force.name), where, bool(force.destination)))
        force.has_attacked = False

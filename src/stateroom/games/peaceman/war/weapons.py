"""Chemical, biological and tactical nuclear weapons, round by round (P14)."""

from collections.abc import Iterator

from stateroom.engine import N_, Scene
from stateroom.games.peaceman import actions, events
from stateroom.games.peaceman.events import Factor, ForceStep
from stateroom.games.peaceman.printed import BLAST, LINGERING_ROUNDS, Quality, Ring, Weapon
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.war import forces
from stateroom.games.peaceman.world import Force


def _neighbours(game: State, force: Force) -> list[tuple[float, Force]]:
    """With their distances: the nearest first and, of equals, its own nation's."""
    atlas, reach = game.world.map, game.options.neighbour_miles
    others = ((atlas.distance(force.place, other.place), other) for other in game.world.forces.values())
    near = [(miles, other) for miles, other in others if miles <= reach and other is not force]
    return sorted(near, key=lambda each: (each[0], each[1].owner != force.owner))


def use(game: State, weapon: Weapon, user: Force, target: Force, scene: Scene) -> None:
    scene.tell(events.Armed(user.owner, target.owner, weapon))
    if weapon is Weapon.CHEMICAL:
        target.gassed = LINGERING_ROUNDS
    elif weapon is Weapon.BIOLOGICAL:
        target.infected, target.quarantined = True, 0
    else:
        target.ring = Ring.PRIMARY
        for miles, other in _neighbours(game, target):
            if other is not user:
                ring = Ring.SECONDARY if miles <= game.options.blast_miles else Ring.RADIATION
                other.ring = max(ring, other.ring or ring, key=BLAST.__getitem__)
                scene.tell(forces.news(other, ForceStep.CAUGHT), other.owner)


def factors_against(force: Force) -> Iterator[Factor]:
    if force.gassed:
        is_ready = force.prepared and force.quality not in (Quality.RAW, Quality.GREEN)
        yield Factor(N_("Enemy gassed"), 1 if is_ready else 3)
    if force.infected:
        yield Factor(N_("Enemy infected"), 1)
    if force.ring:
        yield Factor(force.ring.text, BLAST[force.ring])


def linger(game: State, fighters: tuple[Force, Force], scene: Scene) -> None:
    """A round passes for the two that fought it, and for their neighbours."""
    for force in fighters:
        force.ring = force.ring and Ring.RADIATION
    distance, reach = game.world.map.distance, game.options.neighbour_miles
    sick = (force for force in game.world.forces.values() if force.gassed or force.infected)
    afflicted = [one for one in sick if any(distance(one.place, each.place) <= reach for each in fighters)]
    for carrier in [force for force in afflicted if force.is_contagious]:
        _spread(game, carrier, scene)
    for force in afflicted:
        force.gassed = max(0, force.gassed - 1)
        if force.quarantined:
            force.quarantined -= 1
            force.infected = bool(force.quarantined)


def _spread(game: State, carrier: Force, scene: Scene) -> None:
    for _miles, force in _neighbours(game, carrier):
        if force.size and not force.infected:
            force.infected = True
            scene.tell(forces.news(force, ForceStep.INFECTED), force.owner)
            return


def quarantine(game: State, seat: str, action: actions.Quarantine, scene: Scene) -> None:
    force = game.world.forces[action.force]
    force.quarantined = LINGERING_ROUNDS
    scene.tell(forces.news(force, ForceStep.QUARANTINED), seat)


def clear(force: Force) -> None:
    """A month outlasts all but an infection that nobody has quarantined."""
    force.infected = force.is_contagious
    force.gassed, force.quarantined, force.ring = 0, 0, None

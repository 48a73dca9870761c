"""What the world map shows, from what everyone knows."""

from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from stateroom.games.peaceman.geography import Atlas, Place
from stateroom.games.peaceman.printed import Branch, Stat
from stateroom.games.peaceman.world import World


class Realm(Struct):
    home: Place
    colour: str | None
    radius: int
    outposts: dict[str, Place]


class Scene(Struct):
    map: Atlas
    realms: dict[str, Realm] = {}
    camps: list[tuple[Place, list[tuple[str, Branch]]]] = []
    """Each place with forces away from home, and whose branches are there."""
    battles: list[Place] = []


def scene_of(world: World) -> Scene:
    camps: dict[Place, dict[tuple[str, Branch], None]] = {}
    for force in world.forces.values():
        if force.place != world.nations[force.owner].home:
            camps.setdefault(force.place, {})[force.owner, force.branch] = None
    widest = 90 if len(world.nations) <= 8 else 60 if len(world.nations) <= 16 else 42
    realms = {}
    for seat, nation in world.nations.items():
        radius = widest * (4 + nation.stats[Stat.POPULATION]) // 10
        realms[seat] = Realm(nation.home, nation.constitution.colour, radius, nation.outposts)
    battles = dict.fromkeys(world.forces[clash.forces[1]].place for clash in world.clashes)
    return Scene(world.map, realms, [(place, list(here)) for place, here in camps.items()], list(battles))


def baselines(scene: Scene, size: int) -> list[int]:
    """A nation's name stands above its capital, or below if it covers less there."""
    homes = [realm.home for realm in scene.realms.values()]
    names: list[Place] = []
    for x, y in homes:
        taken = [down for across, down in names if abs(across - x) < 4.5 * size]
        taken += [down for across, down in homes if abs(across - x) < 3 * size]
        sides = max(y - size * 5 // 4, size), min(y + size * 5 // 4, scene.map.height - size)
        names.append((x, min(sides, key=lambda side: sum(abs(side - down) < size for down in taken))))
    return [y + size // 3 for _x, y in names]


@lru_cache(maxsize=32)
def coastline(seed: int) -> str:
    """As an SVG path."""
    path = ""
    for coast in Atlas(seed=seed).coasts():
        steps = " ".join(f"{x - last_x} {y - last_y}" for (last_x, last_y), (x, y) in pairwise(coast))
        path += "M{} {}l{}z".format(*coast[0], steps.replace(" -", "-"))
    return path

"""Laying out the board, and taking land without a fight: at the start, on return, or after an uprising."""

from stateroom.engine import MODERATOR, N_, Scene
from stateroom.games.revolution import actions, events
from stateroom.games.revolution.printed import FOOD, District, Role
from stateroom.games.revolution.world import Placing, World


def shuffle(world: World, by: str, action: object, scene: Scene) -> None:
    """The board keeps its shape. Board order is that of its places."""
    places, tiles = [(land.q, land.r) for land in world.land.values()], list(world.land.items())
    world.land = dict(scene.shuffled(tiles, N_("Shuffle the board")))
    for land, place in zip(world.land.values(), places, strict=True):
        land.q, land.r = place
    scene.tell(events.BoardShuffled())


def lay(world: World, by: str, action: actions.LayTile, scene: Scene) -> None:
    moved = world.land[action.tile]
    for land in world.land.values():
        if (land.q, land.r) == (action.q, action.r):
            land.q, land.r = moved.q, moved.r
    moved.q, moved.r = action.q, action.r
    world.land = dict(sorted(world.land.items(), key=lambda item: (item[1].r, item[1].q)))


def free_tiles(world: World, placing: Placing) -> list[str]:
    """Where the next seat may go (R1, R14, R16)."""
    role = world.people[placing.seats[0]].role if placing.occasion == "opening" else None
    if role is Role.REVOLUTIONARY or placing.occasion == "uprising":
        return world.tiles(None, District.CAPITAL)
    free = [tile for tile in world.tiles(None) if world.land[tile].district is not District.CAPITAL]
    barren = [tile for tile in free if world.land[tile].district is not District.AGRICULTURAL]
    return barren if barren and role is Role.CITIZEN else free


def spare_tiles(world: World, placing: Placing) -> list[str]:
    """Those that could be handed to a seat that returns (R16)."""
    owners = [land.owner for land in world.land.values()] if placing.occasion == "return" else []
    return [tile for tile, land in world.land.items() if land.owner and owners.count(land.owner) > 1]


def place(world: World, seat: str, action: actions.Place, scene: Scene) -> None:
    assert world.placing
    occasion, seat = world.placing.occasion, world.placing.seats.pop(0)
    world.placing.cessions = {}
    world.hand_over(action.tile, seat, scene)
    if occasion == "opening" and world.people[seat].role is Role.REVOLUTIONARY:
        mouths = sum(other.role is not Role.REVOLUTIONARY for other in world.people.values())
        world.hands[seat].add({FOOD: mouths})
    if occasion == "uprising":
        world.people[seat].marks.append("risen")


def cede(world: World, seat: str, action: actions.Cede, scene: Scene) -> None:
    assert world.placing
    cessions = world.placing.cessions | {seat: action.tile}
    if seat == MODERATOR or all(cessions.get(ruler) == action.tile for ruler in world.rulers()):
        place(world, seat, actions.Place(action.tile), scene)
    else:
        world.placing.cessions = cessions


def pass_over(placing: Placing, scene: Scene) -> None:
    placing.cessions = {}
    scene.tell(events.Homeless(placing.seats.pop(0)))

"""Makes a law from one of the examples."""

from stateroom.games.revolution.actions import AnnounceLaw
from stateroom.games.revolution.clauses import TARGET, addressed
from stateroom.games.revolution.printed import District
from stateroom.games.revolution.setup import examples
from stateroom.games.revolution.world import World


def law_from(example: str, world: World, author: str) -> AnnounceLaw:
    """With a likely seat, tile or law wherever the example leaves the author to pick one."""
    chosen, other = examples()[example], world.starting_at(author)[-1]
    owners = {tile: land.owner for tile, land in world.land.items() if land.owner != author}
    mines = [tile for tile in owners if world.land[tile].district is District.MINING]
    tile = max(mines or world.land, key=lambda tile: len(world.tiles(owners.get(tile) or "")))
    law = world.statutes[-1].id if world.statutes else TARGET
    clauses = [addressed(clause, author, other, tile, law) for clause in chosen.clauses]
    return AnnounceLaw(chosen.title, clauses, rounds=chosen.rounds)

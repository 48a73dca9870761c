"""Makes a law from one of the examples."""

from msgspec import structs

from stateroom.games.revolution.actions import AnnounceLaw
from stateroom.games.revolution.clauses import AnyClause
from stateroom.games.revolution.inventions import SELF, TARGET
from stateroom.games.revolution.printed import District
from stateroom.games.revolution.setup import examples
from stateroom.games.revolution.world import World


def law_from(example: str, world: World, author: str) -> AnnounceLaw:
    """With a likely seat, tile or law wherever the example leaves the author to pick one."""
    mines = [
        tile for tile, land in world.land.items() if land.district is District.MINING and land.owner != author
    ]
    picks = {
        "tile": max(mines or world.land, key=lambda tile: len(world.tiles(world.land[tile].owner or ""))),
        "law": world.laws[-1].id if world.laws else TARGET,
        "against": next(seat for seat in reversed(world.starting_at(author))),
    }

    def filled(clause: AnyClause) -> AnyClause:
        fields = structs.asdict(clause).items()
        return structs.replace(
            clause,
            **{
                name: author if given == SELF else picks[name]
                for name, given in fields
                if given in (SELF, TARGET)
            },
        )

    chosen = examples()[example]
    return AnnounceLaw(chosen.title, list(map(filled, chosen.clauses)), rounds=chosen.rounds)

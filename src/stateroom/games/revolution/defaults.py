"""What `skip` does for those who have not answered."""

from collections.abc import Iterator

from stateroom.engine import MODERATOR, Action, Advance
from stateroom.engine.petitions import RefusePetition
from stateroom.games.revolution import actions as a
from stateroom.games.revolution import goals, settling, uprisings
from stateroom.games.revolution.printed import Phase
from stateroom.games.revolution.world import World

BEST_FIRST = ("agricultural", "capital", "red_light", "mining", "commercial", "industrial")
"""For keeping a seat fed."""


def by_worth(world: World, tiles: list[str]) -> list[str]:
    return sorted(tiles, key=lambda tile: BEST_FIRST.index(world.land[tile].district))


def harmless(world: World) -> Iterator[tuple[str, Action]]:
    battle, rising = world.battle, world.rising
    if world.placing:
        yield world.placing.seats[0], a.Place(by_worth(world, settling.free_tiles(world, world.placing))[0])
    elif battle and battle.asked:
        yield battle.asked[0], a.AllowPassage(False)
    elif battle and battle.defender and battle.guard is None:
        yield battle.defender, a.Defend(world.fresh_units(battle.defender))
    elif battle:
        yield battle.attacker, a.Retreat()
    elif rising and rising.odds:
        yield rising.asked[0], a.GoAhead(False)
    elif rising and rising.asked:
        yield from ((seat, a.Join(False)) for seat in rising.asked)
    elif rising:
        yield MODERATOR, uprisings.suggested_odds(world)
    elif world.turn:
        yield world.turn, a.Pass()
    elif world.phase is Phase.ACTIONS:
        yield from ((MODERATOR, RefusePetition(name)) for name in world.requests)
    elif world.phase is Phase.MAINTENANCE:
        for seat, standing in world.people.items():
            worst_first = by_worth(world, world.tiles(seat))[::-1]
            yield from ((seat, a.GiveUp(tile)) for tile in worst_first[: standing.short])
    else:
        yield from ((MODERATOR, a.JudgeGoal(name, met=False)) for name in goals.claimed(world))
        yield MODERATOR, Advance()

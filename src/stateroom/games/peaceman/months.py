"""A month's opening and its end (P6, P9)."""

from stateroom.engine import Outcome, Scene, in_the_lead
from stateroom.games.peaceman import events, leaders, trade
from stateroom.games.peaceman.events import LeaderStep
from stateroom.games.peaceman.printed import BILLIONS_A_POINT, Stat, Trait
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.war import orders, travel, weapons


def fund(game: State, seat: str) -> None:
    books, industry = game.world.books[seat], game.world.nations[seat].stats[Stat.INDUSTRY]
    books.money, books.capacity = BILLIONS_A_POINT * industry, industry
    books.has_struck, books.attacked = False, []


def begin(game: State, scene: Scene) -> None:
    scene.tell(events.MonthOpened(game.options.month(game.round)))
    for seat in game.world.nations:
        fund(game, seat)
    trade.settle(game, scene)


def close(game: State, scene: Scene, is_last: bool = False) -> None:
    world, rules = game.world, game.options
    orders.drop(world, list(world.orders), scene)
    world.clashes, world.ready, world.fortunes = [], [], None
    for force in world.forces.values():
        if force.wounded:
            force.add(force.wounded)
            force.wounded = {}
        weapons.clear(force)
    travel.march(game, scene)
    for seat, nation in world.nations.items():
        if nation.damage >= rules.damage_limit:
            nation.damage -= rules.damage_limit
            lost = Stat.INDUSTRY if nation.stats[Stat.INDUSTRY] > 1 else Stat.POPULATION
            nation.shift(lost, -1)
            scene.tell(events.Ruined(seat, lost, nation.stats[lost], nation.damage))
        if nation.leader.trait is Trait.FERTILE and game.round % rules.fertile_months == 0:
            leaders.move_stat(game, seat, Stat.POPULATION, 1, scene)
        if 0 < nation.constitution.term <= game.round + 1 - nation.since:
            leaders.succeed(game, seat, LeaderStep.RETIRED, scene)
    if is_last or game.round == rules.rounds:
        points = {seat.id: world.nations[seat.id].points for seat in game.seats if seat.id in world.nations}
        game.outcome = Outcome("final_round", in_the_lead(points))
    else:
        game.round += 1
        begin(game, scene)

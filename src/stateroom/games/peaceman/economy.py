"""Spending a month's capacity and money (P7, P8)."""

from stateroom.engine import N_, Scene, require
from stateroom.games.peaceman import actions, events, leaders
from stateroom.games.peaceman.chartering import faults
from stateroom.games.peaceman.chartering.charter import Aim
from stateroom.games.peaceman.events import ForceStep
from stateroom.games.peaceman.printed import BLOCK, HIGHEST, HOLDS, REPAIRED_A_POINT, WORTH, Asset, Stat
from stateroom.games.peaceman.setup import Rules
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.war import forces
from stateroom.games.peaceman.world import Nation, World


def build(game: State, seat: str, action: actions.Build, scene: Scene) -> None:
    force, kind = game.world.forces[action.force], action.kind
    require(kind in HOLDS[force.branch], faults.MISFIT, "P4", what=kind)
    forces.check_room(game, force, action.points * BLOCK)
    game.world.books[seat].capacity -= action.points
    if kind is Asset.LARGE_SHIPS:
        count, force.fifths = divmod(force.fifths + action.points, WORTH[kind] // BLOCK)
    else:
        count = action.points * BLOCK // WORTH[kind]
    force.add({kind: count})
    scene.tell(forces.news(force, ForceStep.BUILT, counts=force.fit), seat)


def raising_cost(rules: Rules, nation: Nation, stat: Stat) -> int:
    return rules.raising_cost * (nation.stats[stat] + 1)


def still_owed(world: World, rules: Rules, seat: str, stat: Stat) -> int:
    """At least a point, since the stat may have fallen below what has been paid for."""
    return max(1, raising_cost(rules, world.nations[seat], stat) - world.books[seat].invested.get(stat, 0))


def invest(game: State, seat: str, action: actions.Invest, scene: Scene) -> None:
    nation, books, stat = game.world.nations[seat], game.world.books[seat], action.stat
    owed, cost = still_owed(game.world, game.options, seat, stat), raising_cost(game.options, nation, stat)
    raised = nation.stats | {stat: nation.stats[stat] + 1}
    require(action.points <= owed, N_("It needs only {number} more."), number=owed)
    if action.points == owed or raised[stat] > HIGHEST:
        faults.refuse(faults.over_caps(raised, stat))
    books.capacity -= action.points
    paid = books.invested[stat] = books.invested.get(stat, 0) + action.points
    scene.tell(events.Invested(seat, stat, paid, cost), seat)
    if paid >= cost:
        books.invested[stat] -= cost
        books.achieve(Aim.GROW)
        leaders.move_stat(game, seat, stat, 1, scene)


def repair(game: State, seat: str, action: actions.Repair, scene: Scene) -> None:
    books, nation = game.world.books[seat], game.world.nations[action.nation]
    price = game.options.repair_price
    require(action.money % price == 0, N_("Money repairs in lots of {number} billion."), "P8", number=price)
    require(action.points or action.money, N_("Spend some capacity or some money on it."), "P8")
    repaired = min(nation.damage, REPAIRED_A_POINT * (action.points + action.money // price))
    books.capacity -= action.points
    books.money -= action.money
    nation.damage -= repaired
    if action.nation != seat:
        books.achieve(Aim.HELP)
    scene.tell(events.Repaired(seat, action.nation, repaired))


def send_money(game: State, seat: str, action: actions.SendMoney, scene: Scene) -> None:
    pay(game.world, seat, action.to, action.amount)
    scene.tell(events.MoneySent(seat, action.to, action.amount), seat, action.to)


def pay(world: World, payer: str, payee: str, amount: int) -> None:
    world.books[payer].money -= amount
    world.books[payee].money += amount

"""Orders to attack. They are secret, and wait for the moderator."""

from stateroom.engine import N_, Aside, Refusal, Refused, Scene
from stateroom.games.peaceman import actions, events
from stateroom.games.peaceman.events import OrderStep
from stateroom.games.peaceman.printed import BLOCK, Side
from stateroom.games.peaceman.setup import Rules
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.war import forces, travel
from stateroom.games.peaceman.world import Order, World


def _tell(order: Order, step: OrderStep, note: str, scene: Scene) -> None:
    scene.tell(events.Ordered(order.seat, step, order.enemy, Aside(note)), order.seat)


def objection(world: World, rules: Rules, name: str, target: str) -> Refusal | None:
    """Why that force cannot be ordered to attack that one, as things stand."""
    force, books = world.forces[name], world.books[world.forces[name].owner]
    days = travel.days_to(world, rules, force, world.forces[target].place)
    if world.clash_of(name, target) and force.strength:
        return None
    if force.strength < BLOCK:
        return Refusal(N_("An attack needs at least one fit block."))
    if force.has_attacked:
        return Refusal(N_("That force has made its attack for this month."))
    # Even a hopeless attack costs the victor a tenth, so a swarm of them would ruin any army.
    others = (order.target for by, order in world.orders.items() if order.seat == force.owner and by != name)
    if target in (*books.attacked, *others):
        return Refusal(N_("A nation attacks each force once a month. Merge your forces to attack together."))
    if days and world.is_engaged(name):
        return forces.IN_BATTLE
    if days > rules.days_a_month:
        return Refusal(N_("That is {number} days away. Move nearer first."), "P16", number=days)
    return None


def order_attack(game: State, seat: str, action: actions.OrderAttack, scene: Scene) -> None:
    world, enemy = game.world, game.world.forces[action.target].owner
    if refusal := objection(world, game.options, action.force, action.target):
        raise Refused(refusal)
    world.orders[action.force] = order = Order(seat, enemy, action.target, action.plan, action.weapon)
    _tell(order, OrderStep.GIVEN, action.plan, scene)


def order_strike(game: State, seat: str, action: actions.OrderStrike, scene: Scene) -> None:
    game.world.orders[seat] = order = Order(seat, action.nation, action.nation, action.plan, stat=action.stat)
    _tell(order, OrderStep.GIVEN, action.plan, scene)


def cancel(game: State, by: str, action: actions.CancelOrder, scene: Scene) -> None:
    _tell(game.world.orders.pop(action.order), OrderStep.CANCELLED, action.reason, scene)


def drop(world: World, names: list[str], scene: Scene) -> None:
    for name in names:
        _tell(world.orders.pop(name), OrderStep.CANCELLED, "", scene)


def drop_the_void(world: World, rules: Rules, scene: Scene) -> None:
    """Those that could no longer be given."""

    def stands(name: str, order: Order) -> bool:
        if order.stat:
            return name in world.nations and order.target in world.nations
        owners = [world.forces[each].owner for each in (name, order.target) if each in world.forces]
        return owners == [order.seat, order.enemy] and not objection(world, rules, name, order.target)

    drop(world, [name for name, order in world.orders.items() if not stands(name, order)], scene)


def filled_in(world: World, attacker: str, defender: str) -> actions.Battle:
    """The battle form, as the two nations' orders leave it."""
    order, counter = world.order_of(attacker, defender), world.order_of(defender, attacker)
    is_unseen = world.forces[attacker].stealth and not world.is_engaged(attacker)
    return actions.Battle(
        attacker,
        defender,
        world.forces[defender].works,
        Side.ATTACKER if is_unseen else None,
        attacker_weapon=order.weapon if order else None,
        defender_weapon=counter.weapon if counter else None,
        whole=True,
    )

"""Orders to attack. They are secret, and wait for the moderator."""

from stateroom.engine import N_, Aside, Scene
from stateroom.games.peaceman import actions, events, forces
from stateroom.games.peaceman.events import OrderStep, refused
from stateroom.games.peaceman.printed import Side
from stateroom.games.peaceman.setup import Rules
from stateroom.games.peaceman.world import Force, Order, State, World


def _tell(order: Order, step: OrderStep, note: str, scene: Scene) -> None:
    scene.tell(events.Ordered(order.seat, step, order.enemy, Aside(note)), order.seat)


def in_reach(world: World, rules: Rules, force: Force) -> dict[str, int]:
    """The days to each force of another nation's that it could attack this month."""
    others = ((name, other.place) for name, other in world.forces.items() if other.owner != force.owner)
    days = {name: forces.days_to(world, rules, force, place) for name, place in others}
    return {name: count for name, count in days.items() if count <= rules.days_a_month}


def order_attack(game: State, seat: str, action: actions.OrderAttack, scene: Scene) -> None:
    world, rules = game.world, game.options
    force, target = world.forces[action.force], world.forces[action.target]
    days = forces.days_to(world, rules, force, target.place)
    if not force.strength:
        raise refused(N_("That force has nothing fit."))
    if not world.clash_of(action.force, action.target):
        if force.has_attacked:
            raise refused(N_("That force has made its attack for this month."))
        if days:
            forces.check_at_peace(world, action.force)
        if days > rules.days_a_month:
            raise refused(N_("That is {number} days away. Move nearer first."), "P16", number=days)
    world.orders[action.force] = order = Order(seat, target.owner, action.target, action.plan, action.weapon)
    _tell(order, OrderStep.GIVEN, action.plan, scene)


def order_strike(game: State, seat: str, action: actions.OrderStrike, scene: Scene) -> None:
    game.world.orders[seat] = order = Order(seat, action.nation, action.nation, action.plan, stat=action.stat)
    _tell(order, OrderStep.GIVEN, action.plan, scene)


def cancel(game: State, by: str, action: actions.CancelOrder, scene: Scene) -> None:
    _tell(game.world.orders.pop(action.order), OrderStep.CANCELLED, action.reason, scene)


def drop(world: World, names: list[str], scene: Scene) -> None:
    for name in names:
        _tell(world.orders.pop(name), OrderStep.CANCELLED, "", scene)


def drop_the_void(world: World, scene: Scene) -> None:
    """Those whose force, target or nation has gone, or changed hands."""

    def stands(name: str, order: Order) -> bool:
        if order.stat:
            return name in world.nations and order.target in world.nations
        owners = [world.forces[each].owner for each in (name, order.target) if each in world.forces]
        return owners == [order.seat, order.enemy]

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

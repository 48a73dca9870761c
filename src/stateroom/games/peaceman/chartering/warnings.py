"""What is legal, but what the moderator should look at (P4)."""

from collections.abc import Iterable

from stateroom.engine import N_, Refusal
from stateroom.games.peaceman.chartering import faults
from stateroom.games.peaceman.chartering.charter import Charter
from stateroom.games.peaceman.printed import SUPPORTS, Branch, Mobility, Stat, Weapon, Works
from stateroom.games.peaceman.setup import Rules
from stateroom.games.peaceman.war import forces
from stateroom.games.peaceman.world import Force, World

Equipment = Iterable[Mobility | Weapon | None]


def of_equipment(stats: dict[str, int], items: Equipment, rules: Rules) -> list[Refusal]:
    level = stats[Stat.TECHNOLOGY]
    beyond = (item for item in dict.fromkeys(items) if item and rules.period.needs(item) > level)
    return [Refusal(N_("This is beyond its Technology: {what}."), "P4", what=item) for item in beyond]


def _of_forces(stats: dict[str, int], own: list[Force], rules: Rules) -> list[Refusal]:
    found, text = [], N_("The troops that support its {what} pass {number}% of that branch.")
    for branch in Branch:
        regular = sum(force.size for force in own if force.branch is branch and not force.support)
        support = sum(force.size for force in own if force.support and SUPPORTS[force.support][1] is branch)
        if support * 100 > regular * rules.support_percent:
            found.append(Refusal(text, "P4", what=Stat(branch), number=rules.support_percent))
    return found + of_equipment(stats, (force.mobility for force in own), rules)


def of_nation(world: World, seat: str, rules: Rules) -> list[Refusal]:
    stats = world.nations[seat].stats
    weapons = (order.weapon for order in world.orders.values() if order.seat == seat)
    return _of_forces(stats, [*world.forces_of(seat).values()], rules) + of_equipment(stats, weapons, rules)


def of_charter(charter: Charter, rules: Rules) -> list[Refusal]:
    own = [forces.raised("", unit, (0, 0)) for unit in charter.orbat]
    found = _of_forces(faults.stats_of(charter), own, rules)
    if any(unit.stealth or unit.works not in (None, Works.DUG_IN) for unit in charter.orbat):
        found.append(Refusal(N_("It claims stealth or forts, which cost it nothing.")))
    return found

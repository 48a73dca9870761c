"""`sensible` heads for Utopia. While there is a war or a conqueror, it plays for the single flag."""

from random import Random

from stateroom.engine import Action, View
from stateroom.games.government import legality, odds
from stateroom.games.government.actions import Elect, Propose, Sign, Veto, Vote
from stateroom.games.government.events import Plan
from stateroom.games.government.knowledge import Situation
from stateroom.games.government.printed import Policy
from stateroom.games.government.world import Country, Status, World

# Worth is in expected points. A bot backs a teammate's plan if it is nearly as good, and sometimes a gamble.
TOLERANCE = (0.6, 1.6)
WORTH_OF_VICTORY = 10.0
WORTH_OF_A_CONQUEST = 5.0
WORTH_OF_ARMING = 4.0
WORTH_OF_A_STATE = 3.0
LEAD_WORTH_JOINING = 4
WARS = (Policy.INVADE, Policy.REBEL)


def sensible(view: View, rng: Random) -> Action:
    offer = view.awaited[0]
    if not view.seat:
        return offer.action()
    now: Situation = view.details
    assert now.country
    if offer.action is Elect:
        return Elect(now.elections[now.country].candidates[0])
    country = now.world.countries[now.country]
    motion = now.turn.motion if now.turn else None
    if now.turn and motion and motion.is_answer:
        approve = _gains_by_joining(now.world, country, now.world.countries[now.turn.seat])
    else:
        plans = _plans(now.world, country)
        if motion is None:
            # A little noise, so that it does not press a declined offer of statehood every turn.
            best = max(plans, key=lambda plan: plans[plan] + rng.uniform(0, 0.2))
            return Propose(best.policy, best.target)
        # In peace it does not hold out for a war, or it would vote down all else that its teammates want.
        is_warlike = _is_warlike(now.world)
        others = (plans[plan] for plan in plans if is_warlike or plan.policy not in WARS)
        approve = plans[motion.plan] >= max(others) - rng.uniform(*TOLERANCE)
    return Vote(approve) if offer.action is Vote else Sign() if approve else Veto()


def _plans(world: World, country: Country) -> dict[Plan, float]:
    rivals = [
        other
        for other in world.countries.values()
        if not (other.parent or other.occupier or other is country)
    ]
    is_warlike = _is_warlike(world)
    return {
        (plan := Plan(policy, target)): _worth(world, country, plan, rivals, is_warlike)
        for policy, targets in legality.choices(world, country).items()
        for target in targets
    }


def _worth(world: World, country: Country, plan: Plan, rivals: list[Country], is_warlike: bool) -> float:
    target = world.countries[plan.target or country.id]
    unites_the_world = rivals == [target]
    match plan.policy:
        case Policy.RESEARCH if is_warlike and any(rival.tech >= country.tech for rival in rivals):
            return WORTH_OF_ARMING
        case Policy.ADOPT if is_warlike:
            return WORTH_OF_VICTORY if unites_the_world else WORTH_OF_A_STATE + target.tech - 1
        case Policy.ADOPT if _gains_by_joining(world, target, country):
            return 0.85 if unites_the_world else 0.7
        case Policy.INVADE | Policy.REBEL:
            won = odds.conquest(world, country, plan)
            if unites_the_world:
                return won * WORTH_OF_VICTORY
            if is_warlike:
                return won * WORTH_OF_A_CONQUEST
            # A free anarchy blocks world peace (G18). Conquering anyone else only slows their way to it.
            return 1.0 if target.status is Status.ANARCHY else won * 0.6 - 0.9
        case Policy.DISRUPT | Policy.STRIKE:
            return -0.7
    return odds.expected_points(legality.form_ahead(country), plan.policy)


def _is_warlike(world: World) -> bool:
    return bool(world.wars) or any(each.occupier and each.takes_turns for each in world.countries.values())


def _gains_by_joining(world: World, state: Country, parent: Country) -> bool:
    if _is_warlike(world):
        # In a parent that has other states, it would be outvoted.
        return parent.tech > state.tech or (parent.tech == state.tech and not parent.states)
    return parent.points - state.points >= LEAD_WORTH_JOINING and state.points < 0

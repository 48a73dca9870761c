"""`sensible` plays to win: it heads for Utopia, and fights only a conqueror, an anarchy or its last rival."""

from random import Random

from stateroom.engine import Action, View
from stateroom.games.government import legality, odds
from stateroom.games.government.actions import Elect, Propose, Sign, Veto, Vote
from stateroom.games.government.events import Plan, Victor
from stateroom.games.government.printed import Policy
from stateroom.games.government.situation import Situation
from stateroom.games.government.world import Country, Status

# Worth is in expected points. A bot backs a teammate's plan if it is nearly as good, and sometimes a gamble.
TOLERANCE = (0.6, 1.6)
WORTH_OF_VICTORY = 5.0
WORTH_OF_STOPPING_A_CONQUEROR = 3.0
LEAD_WORTH_JOINING = 4


def sensible(view: View, rng: Random) -> Action:
    now: Situation = view.details
    offer = view.awaited[0]
    if now.country is None:
        return offer.action()
    if offer.action is Elect:
        return Elect(now.elections[now.country].candidates[0])
    country = now.world.countries[now.country]
    plans = {
        (plan := Plan(policy, target)): _worth(now, country, plan)
        for policy, targets in legality.choices(now.world, country).items()
        for target in targets
    }
    motion = now.turn.motion if now.turn else None
    if motion is None:
        # A little noise, so that it does not press a declined offer of statehood every turn.
        best = max(plans, key=lambda plan: plans[plan] + rng.uniform(0, 0.2))
        return Propose(best.policy, best.target)
    if now.turn and motion.is_answer:
        approve = _gains_by_joining(country, now.world.countries[now.turn.seat])
    else:
        approve = plans[motion.plan] >= max(plans.values()) - rng.uniform(*TOLERANCE)
    return Vote(approve) if offer.action is Vote else Sign() if approve else Veto()


def _worth(now: Situation, country: Country, plan: Plan) -> float:
    world = now.world
    target = world.countries[plan.target or country.id]
    rivals = [
        other
        for other in world.countries.values()
        if not (other.parent or other.occupier or other is country)
    ]
    unites_the_world = rivals == [target]
    match plan.policy:
        case Policy.ADOPT if _gains_by_joining(target, country):
            return 0.85 if unites_the_world else 0.7
        case Policy.INVADE | Policy.REBEL:
            chances = odds.campaign(world, country, plan)
            # A war goes on until it is decided, and an aggressor who loses has lost only time.
            won = float(chances[Victor.AGGRESSOR] / (1 - chances[Victor.NEITHER]))
            if unites_the_world:
                return won * WORTH_OF_VICTORY
            if plan.policy is Policy.REBEL or any(held.takes_turns for held in world.occupied_by(target.id)):
                return won * WORTH_OF_STOPPING_A_CONQUEROR
            # A free anarchy blocks world peace (G18). Conquering anyone else only slows their way to it.
            return 1.0 if target.status is Status.ANARCHY else won * 0.6 - 0.9
        case Policy.DISRUPT | Policy.STRIKE:
            return -0.7
    return odds.expected_points(legality.form_ahead(country), plan.policy)


def _gains_by_joining(state: Country, parent: Country) -> bool:
    return parent.points - state.points >= LEAD_WORTH_JOINING and state.points < 0

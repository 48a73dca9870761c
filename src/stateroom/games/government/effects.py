"""What the dice do to the world: events, policies and battles."""

from stateroom.engine import N_, Scene
from stateroom.games.government import events
from stateroom.games.government.events import Plan, Strength, Victor
from stateroom.games.government.printed import EVENTS, POLICIES, STALEMATE_GAP, Effect, Policy, effect_of
from stateroom.games.government.state import State
from stateroom.games.government.world import ANARCHY, NORMAL, UTOPIA, Country, War


def roll_event(state: State, country: Country, scene: Scene) -> None:
    happening, effect = EVENTS[scene.roll(2, N_("The event"), country.id)]
    scene.tell(events.Befell(country.id, happening, _apply(country, effect, country)))
    check_levels(state, country, scene)


def enact(state: State, country: Country, plan: Plan, scene: Scene) -> None:
    """Carries out any plan but an offer of statehood, which the target decides."""
    world = state.world
    target = world.countries[plan.target or country.occupier or country.id]
    if plan.policy is Policy.PASS:
        scene.tell(events.Passed(country.id))
    elif plan.policy is Policy.INVADE and target.status is ANARCHY:
        world.conquer(country.id, target.id)
        scene.tell(events.MarchedIn(country.id, target.id))
    elif plan.policy in (Policy.INVADE, Policy.REBEL):
        world.wars.append(War(country.id, target.id, rebellion=plan.policy is Policy.REBEL))
        fight(state, world.wars[-1], scene)
    else:
        printed = effect_of(POLICIES[country.form][plan.policy], scene.roll(2, plan.policy.text, country.id))
        scene.tell(events.Tried(country.id, plan, _apply(country, printed, target)))
        check_levels(state, country, scene)
        check_levels(state, target, scene)
        if printed.target_event:
            roll_event(state, target, scene)


def victor_of(attack: int, defence: int) -> Victor:
    """G12."""
    if abs(attack - defence) <= STALEMATE_GAP:
        return Victor.NEITHER
    return Victor.AGGRESSOR if attack > defence else Victor.DEFENDER


def fight(state: State, war: War, scene: Scene) -> None:
    world = state.world
    aggressor, defender = world.countries[war.aggressor], world.countries[war.defender]
    attack = Strength(scene.roll(2, N_("The attack"), aggressor.id), aggressor.tech)
    defence = Strength(scene.roll(2, N_("The defence"), defender.id), defender.tech)
    victor = victor_of(attack.total, defence.total)
    scene.tell(events.Fought(aggressor.id, defender.id, attack, defence, victor, war.rebellion))
    if victor is not Victor.NEITHER:
        world.wars.remove(war)
    if victor is Victor.AGGRESSOR and war.rebellion:
        aggressor.occupier = None
    elif victor is Victor.AGGRESSOR:
        world.conquer(aggressor.id, defender.id)


def check_levels(state: State, country: Country, scene: Scene) -> None:
    """G7 to G9."""
    if country.status is not NORMAL:
        return
    if country.points >= state.goals.utopia_level:
        country.status, country.utopia_since = UTOPIA, state.round
        scene.tell(events.ReachedUtopia(country.id))
    elif country.points <= state.goals.failure_level:
        country.status, country.leader, country.next_form = ANARCHY, None, None
        scene.tell(events.Collapsed(country.id))
        state.races.pop(country.id, None)
        state.world.end_wars(country.id)
        for held in state.world.occupied_by(country.id):
            held.occupier = None
            scene.tell(events.Freed(held.id))


def _apply(country: Country, printed: Effect, target: Country) -> Effect:
    effect = country.feels(printed, target)
    target.points += effect.target_points
    country.points += effect.points
    country.tech += effect.tech
    country.next_form = effect.becomes or country.next_form
    return effect

"""Which policies a country may choose, and the rule that forbids each of the rest."""

from stateroom.engine import N_, Refusal
from stateroom.games.government.events import Plan
from stateroom.games.government.printed import (
    MATTERS_OF_WAR,
    OWN_POLICIES,
    POLICIES,
    TARGETED,
    Form,
    Policy,
)
from stateroom.games.government.world import Country, Status, World

Choices = dict[Policy, list[str | None]]


def form_ahead(country: Country) -> Form:
    """The government under which it will next choose a policy."""
    return country.next_form or country.form


def choices(world: World, country: Country) -> Choices:
    """Each policy that is open to the country, with its targets, or [None] if it takes none."""
    allowed: Choices = {}
    for policy in POLICIES[form_ahead(country)]:
        if forbids_policy(country, policy):
            continue
        if policy not in TARGETED:
            allowed[policy] = [None]
        elif targets := [
            seat for seat in world.countries if not forbids_target(world, country, policy, seat)
        ]:
            allowed[policy] = [*targets]
    return allowed


def forbids(world: World, country: Country, plan: Plan) -> Refusal | None:
    if refusal := forbids_policy(country, plan.policy):
        return refusal
    if plan.policy not in TARGETED:
        return None if plan.target is None else Refusal(N_("That policy takes no target."))
    if plan.target is None or plan.target not in world.countries:
        return Refusal(N_("That policy needs one of the other countries as its target."))
    return forbids_target(world, country, plan.policy, plan.target)


def forbids_policy(country: Country, policy: Policy) -> Refusal | None:
    form, seat = form_ahead(country), country.id
    if policy not in POLICIES[form]:
        return Refusal(N_("That policy belongs to another form of government than {seat}’s."), seat=seat)
    if policy is Policy.PASS:
        return None
    if country.status is Status.UTOPIA and policy not in MATTERS_OF_WAR:
        return Refusal(N_("{seat} is a Utopia: it may only pass or make war."), "G8", seat)
    if policy is Policy.REBEL:
        return None if country.occupier else Refusal(N_("Only an occupied country may rebel."), "G14")
    if country.occupier and (policy is Policy.ADOPT or policy not in OWN_POLICIES[form]):
        return Refusal(N_("{seat} is occupied: it may only pass, rebel or govern at home."), "G14", seat)
    return None


def forbids_target(world: World, country: Country, policy: Policy, seat: str) -> Refusal | None:
    target = world.countries[seat]
    invading, adopting = policy is Policy.INVADE, policy is Policy.ADOPT
    rule = "G11" if invading else "G15" if adopting else "G10"
    if target is country:
        return Refusal(N_("A country cannot target itself."), rule)
    if target.parent:
        return Refusal(N_("{seat} is a state of another country."), rule, seat)
    if target.status is Status.ANARCHY and not invading:
        return Refusal(N_("{seat} is an anarchy, which can only be invaded."), rule, seat)
    if target.occupier and (invading or adopting):
        return Refusal(N_("{seat} is already occupied."), rule, seat)
    if adopting and target.status is Status.UTOPIA:
        return Refusal(N_("{seat} is a Utopia, and will not become a state."), rule, seat)
    if adopting and world.wars_of(seat):
        return Refusal(N_("{seat} is at war."), rule, seat)
    return None

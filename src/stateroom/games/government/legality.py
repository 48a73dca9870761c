"""Which policies a country may choose, and the rule that forbids each of the rest."""

from functools import cache

from stateroom.engine import N_, Refusal
from stateroom.games.government.events import Plan
from stateroom.games.government.printed import MATTERS_OF_WAR, OWN_POLICIES, POLICIES, TARGETED, Form, Policy
from stateroom.games.government.world import ANARCHY, UTOPIA, Country, Status, World

Choices = dict[Policy, list[str | None]]

TARGET_RULES = {Policy.DISRUPT: "G10", Policy.STRIKE: "G10", Policy.INVADE: "G11", Policy.ADOPT: "G15"}
# The policies that cannot target such a country, and why.
ITSELF = dict.fromkeys(TARGETED, N_("A country cannot target itself."))
A_STATE = dict.fromkeys(TARGETED, N_("{seat} is a state of another country."))
AN_ANARCHY = dict.fromkeys(TARGETED - {Policy.INVADE}, N_("{seat} is an anarchy, which can only be invaded."))
OCCUPIED = dict.fromkeys((Policy.INVADE, Policy.ADOPT), N_("{seat} is already occupied."))
A_UTOPIA = {Policy.ADOPT: N_("{seat} is a Utopia, and will not become a state.")}
AT_WAR = {Policy.ADOPT: N_("{seat} is at war.")}


def form_ahead(country: Country) -> Form:
    """The government under which it will next choose a policy."""
    return country.next_form or country.form


def choices(world: World, country: Country) -> Choices:
    """Each policy that is open to the country, with its targets, or [None] if it takes none."""
    bars = [(seat, _bars(world, country, target)) for seat, target in world.countries.items()]
    allowed: Choices = {}
    for policy in _open_policies(form_ahead(country), country.status, bool(country.occupier)):
        if policy not in TARGETED:
            allowed[policy] = [None]
        elif targets := [seat for seat, barred in bars if policy not in barred]:
            allowed[policy] = [*targets]
    return allowed


def forbids(world: World, country: Country, plan: Plan) -> Refusal | None:
    if refusal := forbids_policy(country, plan.policy):
        return refusal
    if plan.policy not in TARGETED:
        return None if plan.target is None else Refusal(N_("That policy takes no target."))
    if plan.target is None or plan.target not in world.countries:
        return Refusal(N_("That policy needs one of the other countries as its target."))
    text = _bars(world, country, world.countries[plan.target]).get(plan.policy)
    return Refusal(text, TARGET_RULES[plan.policy], plan.target) if text else None


def forbids_policy(country: Country, policy: Policy) -> Refusal | None:
    refusal = _why_closed(form_ahead(country), country.status, bool(country.occupier), policy)
    return refusal and Refusal(refusal.text, refusal.rule, country.id)


@cache
def _open_policies(form: Form, status: Status, is_occupied: bool) -> list[Policy]:
    return [policy for policy in POLICIES[form] if not _why_closed(form, status, is_occupied, policy)]


def _why_closed(form: Form, status: Status, is_occupied: bool, policy: Policy) -> Refusal | None:
    if policy not in POLICIES[form]:
        return Refusal(N_("That policy belongs to another form of government than {seat}’s."))
    if policy is Policy.PASS:
        return None
    if policy is Policy.REBEL:
        return None if is_occupied else Refusal(N_("Only an occupied country may rebel."), "G14")
    if status is UTOPIA and is_occupied:
        return Refusal(N_("{seat} is an occupied Utopia: it may only pass or rebel."), "G14")
    if status is UTOPIA and policy not in MATTERS_OF_WAR:
        return Refusal(N_("{seat} is a Utopia: it may only pass or make war."), "G8")
    if is_occupied and (policy is Policy.ADOPT or policy not in OWN_POLICIES[form]):
        text = N_("{seat} is occupied: it may only pass, rebel or use its own government’s policies at home.")
        return Refusal(text, "G14")
    return None


def _bars(world: World, country: Country, target: Country) -> dict[Policy, str]:
    if target is country:
        return ITSELF
    if target.parent:
        return A_STATE
    if target.status is ANARCHY:
        return OCCUPIED | AN_ANARCHY if target.occupier else AN_ANARCHY
    if target.occupier:
        return OCCUPIED
    if target.status is UTOPIA:
        return A_UTOPIA
    return AT_WAR if world.wars and world.wars_of(target.id) else {}

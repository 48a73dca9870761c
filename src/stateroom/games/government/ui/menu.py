"""A country's policies as a player sees them: each with its outcomes and their chances."""

from collections import Counter
from fractions import Fraction
from typing import Literal, NamedTuple

from stateroom.engine import N_, Refusal
from stateroom.games.government import legality, odds
from stateroom.games.government.events import Plan, Victor
from stateroom.games.government.printed import POLICIES, Effect, Policy
from stateroom.games.government.world import Country, World

Tone = Literal["good", "bad", "neutral", "special"]

_WAR_TONES: dict[Victor, Tone] = {Victor.DEFENDER: "bad", Victor.NEITHER: "neutral", Victor.AGGRESSOR: "good"}
NOTES = {
    Policy.ADOPT: N_("If they agree, they join your team and share your fate."),
    Policy.INVADE: N_("Win, and you occupy them. A stalemate takes both sides’ turns until it is decided."),
    Policy.RESEARCH: N_("Technology multiplies your dice in a war."),
    Policy.REBEL: N_("Fight your occupier, for your freedom."),
    Policy.DISRUPT: N_("Force an extra event on another country. It may even help them."),
    Policy.STRIKE: N_("Try to take a point from another country, at some risk to you."),
    Policy.PASS: N_("Do nothing this turn."),
}
"""What the chances alone do not say."""


class Chance(NamedTuple):
    percent: int
    outcome: str
    tone: Tone
    totals: str = ""


def plans(world: World, country: Country) -> dict[Policy, list[Plan]]:
    choices = legality.choices(world, country)
    return {policy: [Plan(policy, target) for target in targets] for policy, targets in choices.items()}


def closed(country: Country) -> dict[Refusal, list[str]]:
    """Its government's policies that it may not use now, under the rule that forbids them."""
    reasons: dict[Refusal, list[str]] = {}
    for policy in POLICIES[legality.form_ahead(country)]:
        if refusal := legality.forbids_policy(country, policy):
            reasons.setdefault(refusal, []).append(policy.label)
    return reasons


def chances(world: World, country: Country, plan: Plan) -> list[Chance]:
    """Empty for a plan that rolls no dice."""
    if plan.policy in (Policy.INVADE, Policy.REBEL):
        war = odds.campaign(world, country, plan)
        return [
            Chance(percent(war[side]), side.label, tone) for side, tone in _WAR_TONES.items() if war[side]
        ]
    target, felt = world.countries[plan.target or country.id], dict[Effect, list[odds.Band]]()
    for band in odds.bands(legality.form_ahead(country), plan.policy):
        felt.setdefault(country.feels(band.effect, target), []).append(band)
    return [
        Chance(percent(sum(band.chance for band in bands)), effect.label, tone_of(effect), totals(*bands))
        for effect, bands in felt.items()
    ]


def targets(world: World, country: Country, plans: list[Plan]) -> dict[tuple[Chance, ...], list[Plan]]:
    """Those against which the chances are the same stand together."""
    alike: dict[tuple[Chance, ...], list[Plan]] = {}
    for plan in plans:
        alike.setdefault(tuple(chances(world, country, plan)), []).append(plan)
    return alike


def totals(*bands: odds.Band) -> str:
    lowest, highest = bands[0].lowest, bands[-1].highest
    return f"{lowest}–{highest}" if highest > lowest else str(lowest)


def favourites(marks: dict[str, Plan]) -> list[tuple[Plan, list[str]]]:
    """The marked plans with who marked them, the most favoured first."""
    ranked = Counter(marks.values()).most_common()
    return [(plan, [member for member, mark in marks.items() if mark == plan]) for plan, _count in ranked]


def tone_of(effect: Effect) -> Tone:
    if effect.becomes or effect.target_event:
        return "special"
    gain = effect.points + effect.tech - effect.target_points
    return "good" if gain > 0 else "bad" if gain < 0 else "neutral"


def percent(chance: Fraction | int) -> int:
    """Never 0 or 100 for what may still happen, or fail to."""
    return 100 if chance == 1 else min(99, max(1, round(chance * 100)))

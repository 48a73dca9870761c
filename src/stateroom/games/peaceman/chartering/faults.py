"""All that is wrong with a nation as it is proposed (P1 to P5). Each fault's `part` is the form's."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator

from msgspec import Struct, structs

from stateroom.engine import N_, Names, Refusal, Refused
from stateroom.games.peaceman import printed
from stateroom.games.peaceman.chartering.charter import Charter, Constitution, Unit, listed, same
from stateroom.games.peaceman.events import Quoted
from stateroom.games.peaceman.printed import GOVERNMENTS, Branch, Stat
from stateroom.games.peaceman.setup import Rules
from stateroom.games.peaceman.world import Nation, size_of

OVER_THE_CAP = N_("{what} allows at most {most} blocks.")
MISFIT = N_("That is not for a force of that branch: {what}.")


class _All(Struct):
    faults: list[Refusal]

    def sentence(self, names: Names) -> str:
        return " ".join(fault.sentence(names) for fault in self.faults)


def refuse(faults: Iterable[Refusal]) -> None:
    """If there are any, naming every one."""
    if found := [*faults]:
        raise Refused("{what}", what=_All(found))


def modifiers(constitution: Constitution) -> Counter[str]:
    """Those of its government and its economy."""
    found = Counter[str]()
    own = constitution.government
    government = GOVERNMENTS.get(own if own in GOVERNMENTS else constitution.like or own)
    for raised, lowered in filter(None, (government, printed.ECONOMIES[constitution.economy])):
        found[raised] += 1
        found[lowered] -= 1
    return found


def shifts(nation: Nation, amendment: Charter) -> Counter[str]:
    found = modifiers(amendment.constitution)
    found.subtract(modifiers(nation.constitution))
    return found


def stats_of(charter: Charter) -> dict[str, int]:
    changes, bonus = modifiers(charter.constitution), printed.TRAITS.get(charter.leader.trait)
    card = structs.asdict(charter.card)
    return {stat: bought + changes.get(stat, 0) + (stat == bonus) for stat, bought in card.items()}


def _out_of_range(stat: Stat, number: int, part: str) -> Iterator[Refusal]:
    if not 1 <= number <= printed.HIGHEST:
        text = N_("{what} would be {number}, but must be 1 to 6.")
        yield Refusal(text, "P3", what=stat, number=number, part=part)


def over_caps(stats: dict[str, int], stat: Stat) -> Iterator[Refusal]:
    yield from _out_of_range(stat, stats[stat], "card")
    for cap in printed.CAPS.get(stat, ()):
        if stats[stat] > (most := stats[cap] + 1):
            text = N_("{what} may be at most {most}: {cap} + 1.")
            yield Refusal(text, "P3", what=stat, most=most, cap=cap, part="card")


def of_government(constitution: Constitution) -> Iterator[Refusal]:
    government = constitution.government
    if government in GOVERNMENTS and constitution.like:
        text = N_("{what} has modifiers of its own, and takes no other’s.")
        yield Refusal(text, "P2", what=government, part="state")
    if government not in GOVERNMENTS and constitution.like not in GOVERNMENTS:
        text = N_("{what} varies. Say which other government it is like, of those that do not.")
        yield Refusal(text, "P2", what=government, part="state")


def of_card(charter: Charter, rules: Rules, taken: Container[str]) -> Iterator[Refusal]:
    """And of the order of battle, whose ids may not be among those that are `taken`."""
    card, stats = structs.asdict(charter.card), stats_of(charter)
    if (spent := sum(card.values())) != printed.CARD_POINTS:
        yield Refusal(N_("The card must add up to 30, not {number}."), "P1", number=spent, part="card")
    for stat in Stat:
        if not 1 <= card[stat] <= printed.MOST_BOUGHT:
            yield Refusal(N_("On the card, {what} must be 1 to 5."), "P1", what=stat, part="card")
        yield from over_caps(stats, stat)
    for name, times in Counter(unit.id for unit in charter.orbat if unit.id).items():
        if times > 1 or name in taken:
            yield Refusal(N_("The id {what} is taken."), "P4", what=Quoted(name))
    for unit in charter.orbat:
        yield from of_unit(unit)
    for branch in Branch:
        if size_in(charter.orbat, branch) > (most := stats[branch] * rules.blocks_a_point) * printed.BLOCK:
            yield Refusal(OVER_THE_CAP, "P4", what=Stat(branch), most=max(most, 0))


def size_in(orbat: list[Unit], branch: Branch) -> int:
    return sum(size_of(unit.counts()) for unit in orbat if unit.branch is branch and not unit.support)


def of_unit(unit: Unit) -> Iterator[Refusal]:
    fitting = (*printed.HOLDS[unit.branch], *printed.LADDERS[unit.branch], *printed.supports_in(unit.branch))
    given = filter(None, (*unit.counts(), unit.mobility, unit.support))
    if misfits := [each for each in given if each not in fitting]:
        yield Refusal(MISFIT, "P4", what=misfits)


def of_steps(charter: Charter) -> Iterator[Refusal]:
    """Those that the short form leaves out, goals aside."""
    constitution, story = charter.constitution, charter.story
    for part, given, text in (
        ("leader", charter.leader.name.strip(), N_("Name your leader.")),
        ("leader", story.leader.strip(), N_("Tell your leader’s story.")),
        ("land", story.location.strip(), N_("Say where your nation lies.")),
        ("land", constitution.place, N_("Mark your place on the map.")),
        ("story", listed(story.leader_names), N_("List some names for future leaders.")),
        ("story", listed(story.city_names), N_("List some names for outposts.")),
        ("story", story.background.strip(), N_("Tell your nation’s background.")),
    ):
        if not given:
            yield Refusal(text, part=part)
    exports, imports = ({*map(same, goods)} - {""} for goods in (constitution.exports, constitution.imports))
    if not len(exports) == len(constitution.exports) == printed.EXPORTS:
        yield Refusal(N_("List five different exports."), "P5", part="trade")
    if not len(imports) == len(constitution.imports) == printed.IMPORTS:
        yield Refusal(N_("List seven different imports."), "P5", part="trade")
    if both := [*map(Quoted, sorted(exports & imports))]:
        text = N_("Nothing may be both an export and an import: {what}.")
        yield Refusal(text, "P5", what=both, part="trade")


def of_goals(charter: Charter) -> Iterator[Refusal]:
    goals = [goal.key for goal in charter.goals]
    lengths = [is_long for wish, is_long in goals if wish]
    if lengths.count(True) < printed.LONG_GOALS or lengths.count(False) < printed.SHORT_GOALS:
        yield Refusal(N_("List at least one long-term goal and three short-term ones."), "P5", part="goals")
    if len({goal for goal in goals if goal[0]}) < len(lengths):
        yield Refusal(N_("No goal may be listed twice."), part="goals")


def faults_of(charter: Charter, rules: Rules, taken: Container[str], amended: Nation | None) -> list[Refusal]:
    """An amendment leaves the card, the goals and the forces as play has made them."""
    found = [*of_government(charter.constitution), *of_steps(charter)]
    if not amended:
        return [*found, *of_goals(charter), *of_card(charter, rules, taken)]
    # A loss that the floor of 1 swallowed would come back as a gain.
    for stat, shift in shifts(amended, charter).items():
        found += _out_of_range(Stat(stat), amended.stats[stat] + shift, "state")
    return found

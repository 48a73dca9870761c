"""The shipped scenarios, checked with exact chances that are worked out here without the game's rules."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from pathlib import Path
from typing import get_args

import msgspec
import pytest
import yaml

from stateroom.games.forbidden_kingdom import scenario as schema
from stateroom.games.forbidden_kingdom.scenario import Faction, Scenario

SCENARIOS = {
    path.stem: msgspec.convert(yaml.safe_load(path.read_text(encoding="utf-8")), Scenario)
    for path in sorted(Path(schema.__file__).with_name("scenarios").glob("*.yaml"))
}
OURS = [name for name in SCENARIOS if name != "classic"]
FACTIONS = get_args(Faction)
DIE = (-2, -1, -1, -1, 0, 2)

# A key lists each issue's effects as (the Party's line, the alternative). A plan has a 1 for each defiance.
CLASSIC = [
    ((0, 0, -1, -1), (-1, -1, 1, 2)),
    ((-1, -1, 1, 2), (0, 0, 0, -1)),
    ((1, 1, -1, 1), (0, 0, 1, 0)),
    ((2, 1, -2, 1), (0, -1, 2, 1)),
    ((-3, -2, 2, -2), (2, 2, -2, 1)),
    ((-1, 0, -1, -1), (0, 1, -2, 1)),
]
EXAMPLE = [
    ((0, 1, 1, -1), (0, -1, -1, 1)),
    ((-1, 1, 0, 0), (1, -1, -1, 0)),
    ((0, 0, 1, -1), (1, -1, -1, 1)),
    ((-1, 0, -1, -1), (0, -1, 1, 1)),
    ((1, 0, -1, -1), (-1, -1, 0, 1)),
    ((-1, -1, 0, 0), (0, -1, -1, 0)),
]
PLANS = list(product((0, 1), repeat=6))
OBEY, DEFY = PLANS[0], PLANS[-1]


@cache
def survival(tallies):
    """The chance that one track stays above -5, with a die between each tally and the next."""
    steps = [step for tally in tallies for step in ((tally,), DIE)][:-1]
    chances = {0: Fraction(1)}
    for shifts in steps:
        after = defaultdict(Fraction)
        for (level, chance), shift in product(chances.items(), shifts):
            if level + shift > -5:
                after[min(level + shift, 5)] += chance / len(shifts)
        chances = after
    return sum(chances.values())


def collapse(key, plan):
    """Each track has a die of its own, so under a fixed plan the four are independent."""
    passed = [issue[defied] for issue, defied in zip(key, plan, strict=True)]
    tracks = zip(*passed, strict=True)
    return 1 - prod(survival(tuple(t[i] + t[i + 1] for i in (0, 2, 4))) for t in tracks)


def issues(name):
    return [issue for pair in SCENARIOS[name].rounds for issue in pair]


def key_of(name, *, estimated=False):
    sides = [(issue.estimates if estimated else issue, issue.party) for issue in issues(name)]
    return [(side.A, side.B) if party == "A" else (side.B, side.A) for side, party in sides]


def saving_rounds(name):
    """The rounds in which defiance, with obedience in the other two, brings collapse under 15%."""
    key, found = key_of(name), set()
    for number, votes in product(range(3), [(0, 1), (1, 0), (1, 1)]):
        if collapse(key, (0, 0) * number + votes + (0, 0) * (2 - number)) < Fraction(15, 100):
            found.add(number + 1)
    return found


def test_the_calculation_gives_the_known_figures():
    assert collapse(CLASSIC, OBEY) == Fraction(29401, 46656)
    assert collapse(EXAMPLE, OBEY) == Fraction(977, 1296)
    assert collapse(EXAMPLE, DEFY) == Fraction(23, 24)
    assert collapse(EXAMPLE, (0, 0, 1, 1, 0, 0)) == Fraction(1, 36)


def test_classic_has_the_published_key():
    assert key_of("classic") == CLASSIC
    assert {issue.party for issue in issues("classic")} == {"A"}


@pytest.mark.parametrize("name", OURS)
def test_only_well_timed_defiance_is_safe(name):
    key = key_of(name)
    for first, second in product(*key[:2]):
        assert all(a + b + min(DIE) > -5 for a, b in zip(first, second, strict=True))
    assert Fraction(70, 100) <= collapse(key, OBEY) <= Fraction(85, 100)
    assert collapse(key, DEFY) >= Fraction(70, 100)
    assert len(saving_rounds(name)) == 1
    assert {issue.party for issue in issues(name)} == {"A", "B"}


def test_solving_one_key_does_not_solve_another():
    assert {name: saving_rounds(name) for name in OURS} == {"calvessa": {3}, "soviet": {1}}
    keys = [EXAMPLE, *map(key_of, SCENARIOS)]
    shapes = {tuple(sorted(tuple(sorted(side)) for issue in key for side in issue)) for key in keys}
    assert len(shapes) == len(keys)


@pytest.mark.parametrize("name", SCENARIOS)
def test_estimates_help_without_giving_the_key_away(name):
    key, estimates = key_of(name), key_of(name, estimated=True)
    cells = product(range(6), range(2), range(4))
    assert sum(key[i][side][track] != estimates[i][side][track] for i, side, track in cells) >= 12
    assert collapse(estimates, OBEY) < collapse(key, OBEY)
    least = min(collapse(estimates, plan) for plan in PLANS)
    for plan in PLANS:
        if collapse(estimates, plan) == least:
            assert collapse(key, plan) < collapse(key, OBEY) / 2


@pytest.mark.parametrize("name", SCENARIOS)
def test_interests_conflict(name):
    for issue in issues(name):
        assert {stance.choice for stance in issue.stances.values()} == {"A", "B"}, issue.title
    for faction in FACTIONS:
        stances = [(issue.stances[faction], issue.party) for issue in issues(name)]
        assert any(stance.choice != party and stance.weight >= 2 for stance, party in stances), faction
        assert any(stance.weight == 1 for stance, _ in stances), f"{faction} has no vote to trade"


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_text_is_there_and_fits_a_phone(name):
    scenario = SCENARIOS[name]
    assert len(scenario.rounds) == 3
    word_limits = [(scenario.setting, 40), (scenario.guidance, 110)]
    word_limits += [(track.about, 12) for track in msgspec.structs.astuple(scenario.tracks)]
    for role in msgspec.structs.astuple(scenario.factions):
        assert len(role.name) < 16
        assert len(role.brief.split()) >= 150
        assert len(role.brief.split("\n")) in (2, 3)
        word_limits += [(role.about, 10), (role.brief, 200)]
    for issue in issues(name):
        assert len(issue.title) <= 28
        assert max(len(issue.policies.A), len(issue.policies.B)) <= 45, issue.title
        word_limits += [(issue.background, 35), (issue.advice, 22)]
        word_limits += [(issue.stances[faction].why, 40) for faction in FACTIONS]
    for text, limit in word_limits:
        assert 0 < len(text.split()) <= limit, text

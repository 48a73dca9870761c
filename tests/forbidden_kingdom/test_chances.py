"""The exact chances of regime change, found by playing every fall of the dice through the rules."""

from fractions import Fraction
from random import Random

import pytest

from stateroom.games.forbidden_kingdom.actions import Ballot
from stateroom.games.forbidden_kingdom.bots import loyal
from stateroom.games.forbidden_kingdom.ui import key_odds
from stateroom.lab import exact_odds
from tests.forbidden_kingdom.test_scenarios import CLASSIC, DEFY, EXAMPLE, OBEY, PLANS, collapse
from tests.length import LONG

ROUND_2_ALONE = (0, 0, 1, 1, 0, 0)
KNOWN = [
    (EXAMPLE, DEFY, Fraction(23, 24)),
    (EXAMPLE, OBEY, Fraction(977, 1296)),
    (EXAMPLE, ROUND_2_ALONE, Fraction(1, 36)),
    (CLASSIC, OBEY, Fraction(29401, 46656)),
]


def in_rounds(issues):
    return list(zip(issues[::2], issues[1::2], strict=True))


def found_for(key, party="A"):
    sides = [key_odds.Sides(party, *(issue if party == "A" else issue[::-1])) for issue in key]
    return key_odds.tests_of(in_rounds(sides))


@pytest.mark.parametrize(("key", "plan", "chance"), KNOWN if LONG else KNOWN[1:2])
def test_the_whole_game_gives_the_known_figures(key, plan, chance):
    def follower(view, rng):
        if view.awaited[0].action is Ballot:
            return Ballot(["AB"[defied] for defied in in_rounds(plan)[view.round - 1]])
        return loyal(view, rng)

    options = {"key": in_rounds([{"party": "A", "A": line, "B": other} for line, other in key])}
    assert exact_odds("forbidden-kingdom", bots=follower, options=options).endings["regime_change"] == chance


@pytest.mark.parametrize("party", "AB")
def test_track_by_track_gives_the_known_figures(party):
    assert [(test.title, test.chance, test.is_met) for test in found_for(EXAMPLE, party)] == [
        ("In round 1", 0, True),
        ("If all obey", Fraction(977, 1296), True),
        ("If all defy", Fraction(23, 24), True),
        ("Defy in round 2", Fraction(1, 36), True),
    ]
    classic = found_for(CLASSIC, party)
    assert classic[1].chance == Fraction(29401, 46656)
    assert [test.is_met for test in classic] == [True, False, False, False]


@pytest.mark.parametrize("seed", range(10))
def test_track_by_track_agrees_with_a_calculation_that_has_no_rules_in_it(seed):
    rng, shifts = Random(seed), [-2, -1, -1, 0, 0, 0, 1, 1, 2, 12]
    key = [tuple(tuple(rng.choices(shifts, k=4)) for _side in "AB") for _issue in range(6)]
    once = [plan for plan in PLANS if sum(map(any, in_rounds(plan))) == 1]
    expected = [collapse(key, OBEY), collapse(key, DEFY), min(collapse(key, plan) for plan in once)]
    assert [test.chance for test in found_for(key)[1:]] == expected


def test_a_collapse_in_round_1_is_found_on_any_vote_and_the_last_round_has_no_die():
    risky = [((0, 0, 0, 0), (0, -3, 0, 0)), ((0, 0, 0, 0), (0, 3, 0, 0))]
    early = found_for(risky * 2)[0]
    assert (early.chance, early.is_met) == (Fraction(1, 6), False)
    assert found_for(risky)[0].chance == 0
